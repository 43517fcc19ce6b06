// Name: C Example
// Student ID: 1000000201
// E-mail: c.example@example.com
//
// A correct Hi-Lo in C. It never flushes, so its prompts rely on the buffering of a terminal.

#include <stdio.h>
#include <stdlib.h>

// Reads a whole number, and ends the program if there is none.
static int read_number(void) {
  int number;
  if (scanf("%d", &number) != 1) exit(0);
  return number;
}

// Plays one game, opened by the given player, and returns the loser.
static int play(int players, int player) {
  int secret = rand() % 100 + 1, low = 1, high = 100;
  for (;;) {
    printf("Player %d, make a guess (%d-%d): ", player, low, high);
    int guess = read_number();
    if (guess < low || guess > high) {
      printf("Guess must be %d-%d! Try again.\n", low, high);
      continue;
    }
    if (guess == secret) {
      printf("Boom! Player %d loses.\n", player);
      return player;
    }
    if (guess > secret) {
      printf("Your guess is HI.\n");
      high = guess - 1;
    } else {
      printf("Your guess is LO.\n");
      low = guess + 1;
    }
    player = player % players + 1;
  }
}

// The task forbids arrays, so each player's count is a variable of its own.
static int* losses(int player) {
  static int first, second, third, fourth;
  return player == 1 ? &first : player == 2 ? &second : player == 3 ? &third : &fourth;
}

int main(void) {
  int players, games;
  for (;;) {
    printf("How many players (2-4)? ");
    players = read_number();
    if (players >= 2 && players <= 4) break;
    printf("Number of players must be 2-4! Try again.\n");
  }
  for (;;) {
    printf("How many games? ");
    games = read_number();
    if (games >= players) break;
    printf("At least %d games! Try again.\n", players);
  }
  srand(players * games);

  int loser = 1;
  for (int game = 1; game <= games; game++) {
    printf("Game #%d:\n", game);
    loser = play(players, loser);
    ++*losses(loser);
  }

  int fewest = games;
  for (int player = 1; player <= players; player++) {
    printf("Player %d loses %d time(s).\n", player, *losses(player));
    if (*losses(player) < fewest) fewest = *losses(player);
  }
  printf("Overall winner(s):\n");
  for (int player = 1; player <= players; player++) {
    if (*losses(player) == fewest) printf("Player %d\n", player);
  }
  return 0;
}
