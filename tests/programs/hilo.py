# Name: Python Example
# Student ID: 1000000202
# E-mail: python.example@example.com
#
# A correct Hi-Lo in Python.


def microsoft_rand(state):
    """Yields what Microsoft's rand() returns after srand(state)."""
    while True:
        state = (state * 214013 + 2531011) % 2**32
        yield (state >> 16) & 32767


def play(players, player, secret):
    """Plays one game, opened by the given player, and returns the loser."""
    low, high = 1, 100
    while True:
        guess = int(input(f"Player {player}, make a guess ({low}-{high}): "))
        if not low <= guess <= high:
            print(f"Guess must be {low}-{high}! Try again.")
            continue
        if guess == secret:
            print(f"Boom! Player {player} loses.")
            return player
        if guess > secret:
            print("Your guess is HI.")
            high = guess - 1
        else:
            print("Your guess is LO.")
            low = guess + 1
        player = player % players + 1


def main():
    while not 2 <= (players := int(input("How many players (2-4)? "))) <= 4:
        print("Number of players must be 2-4! Try again.")
    while (games := int(input("How many games? "))) < players:
        print(f"At least {players} games! Try again.")
    numbers = microsoft_rand(players * games)

    # Player 1 opens the first game, and each game's loser opens the next.
    losses = dict.fromkeys(range(1, players + 1), 0)
    loser = 1
    for game in range(1, games + 1):
        print(f"Game #{game}:")
        loser = play(players, loser, next(numbers) % 100 + 1)
        losses[loser] += 1

    for player, count in losses.items():
        print(f"Player {player} loses {count} time(s).")
    print("Overall winner(s):")
    for player, count in losses.items():
        if count == min(losses.values()):
            print(f"Player {player}")


if __name__ == "__main__":
    try:
        main()
    except EOFError:
        pass  # With no more input there is nothing left to do.
