"""What both guessing games must do."""

from __future__ import annotations

import re
from typing import Callable

from game import LARGEST_DRAW, Game
from grader_player import Fail, Review
from wording import CHEERS, Reading, Sense, is_agreed, sentences

MOST_WRONG_GUESSES = 24


def part_way(game: Game, share: float) -> int:
    return game.low + int(share * game.size)


def changing_draws(game: Game, share: float) -> list[int]:
    """No two give the same secret, so a secret that is drawn again shows."""
    return [game.draw_for(part_way(game, (share + 0.381 * i) % 0.8 + 0.1)) for i in range(40)]


def advice_is_true(game: Game) -> None:
    for share in (0.3, 0.75):
        draws = [game.draw_for(part_way(game, share))]
        secret = game.find_secret(draws)
        game.expect(game.first_guess(draws, secret), Sense.WIN, secret)
        for number in (secret - 1, secret + 1, game.low, game.high):
            if game.low <= number <= game.high and number != secret:
                game.expect(game.first_guess(draws, number), Sense.LOW if number < secret else Sense.HIGH, number)


def closing_in(game: Game, secret: int) -> list[int]:
    """Wrong guesses on both sides, each nearer than the last, since some programs refuse any other."""
    numbers = (secret + sign * distance for distance in range(MOST_WRONG_GUESSES // 2, 0, -1) for sign in (-1, 1))
    return [each for each in numbers if game.low <= each <= game.high]


def secret_stays_put(game: Game, least_guesses: int) -> None:
    draws = changing_draws(game, 0.4)
    secret = game.find_secret(draws)
    wrong = closing_in(game, secret)
    game.start(draws)
    allowed = len(wrong) + 1
    # Here the game may end because its guesses are used up.
    outlasts_a_miss, game.outlasts_a_miss = game.outlasts_a_miss, False
    for count, number in enumerate(wrong, 1):
        reading = game.guess(number)
        if game.is_over and reading.sense is not Sense.WIN:
            if cheer := next((each for each in sentences(game.program.output) if is_agreed(each, CHEERS)), None):
                raise Fail(f"The guess {number} is wrong, but your program says that it is right.", title="a false win", about=cheer)
            allowed = count
            break
        is_only_a_hint = reading.sense in (Sense.NONE, Sense.MISS) and abs(number - secret) > 1 and bool(reading.words)
        if not is_only_a_hint:
            game.expect(reading, Sense.LOW if number < secret else Sense.HIGH, number)
    if allowed < least_guesses:
        raise Fail(f"The game ended at guess number {allowed}. It should go on until the guess is right.", title="a game that ends too soon")
    # The second guess, and the last that is allowed, each often have code of their own.
    for misses in sorted({min(1, allowed - 1), allowed - 1}):
        game.start(draws)
        for number in wrong[:misses]:
            game.guess(number)
        game.outlasts_a_miss = outlasts_a_miss and misses != allowed - 1 or allowed > len(wrong)
        game.expect(game.guess(secret), Sense.WIN, secret)


def stands_out(secret: int, text: str) -> bool:
    """A list of the numbers that are left gives nothing away."""
    numbers = re.findall(r"\d+", text)
    return numbers.count(str(secret)) > min(numbers.count(str(secret + step)) for step in (-1, 1))


def secret_is_kept(game: Game) -> None:
    """Two secrets must both show, since any one number may be there by chance."""
    for share in (0.637, 0.283):
        draws = [game.draw_for(part_way(game, share))]
        secret = game.find_secret(draws)
        game.start(draws)
        seen = game.opening
        for number in (game.low + 1, game.high - 1):
            if stands_out(secret, seen):
                break
            game.guess(number)
            if game.is_over:
                break
            seen += game.program.output
        if not stands_out(secret, seen):
            return
    raise Fail(f"Your program shows its secret, {secret}, while the game is still on.", title="a secret that is given away", about=str(secret))


def reaches(game: Game, limit: int, ask: Callable[[int, int], Reading]) -> None:
    """`ask` has the program make a draw, and then guesses. The draws are the extremes of the usual formulas, right and wrong."""
    size, low, high = game.size, game.low, game.high
    draws = [0, 1, low, low - 1] if limit == low else [size - 1, LARGEST_DRAW - 3000, size, high, high - 1, size + 1, size - 2]
    unclear = None
    is_reached = False
    for draw in dict.fromkeys(each for each in draws if each >= 0):
        reading = ask(draw, limit)
        game.check_edge(reading, limit)
        is_reached |= reading.sense is Sense.WIN
        unclear = draw if unclear is None and reading.sense not in (Sense.LOW, Sense.HIGH, Sense.WIN) else unclear
    if is_reached:
        return
    if unclear is not None:
        game.expect(ask(unclear, limit), Sense.WIN, limit)
    require_steering(game)
    if any(ask(draw, limit).sense is Sense.WIN for draw in less_usual_draws(game, limit)):
        return
    ask(draws[0], limit)
    raise Fail(f"The secret is never {limit}, whatever random number your program draws. It must be able to be any number from {low} to {high}.",
               title="a secret that is never a limit")


def less_usual_draws(game: Game, limit: int) -> list[int]:
    """For a secret that counts down with the draw, or starts part way round."""
    first, second, later = (game.find_secret(with_an_escape(game, draw)) for draw in (2, 3, 9))
    step = second - first
    if later - first != 7 * step:
        raise Review("The secret does not follow simply from one random number, so its range could not be checked.")
    return [0, game.size - 1, LARGEST_DRAW - 3000, (2 + (limit - first) * step) % game.size]


def require_steering(game: Game) -> None:
    draws = [game.draw_for(part_way(game, 0.2))]
    secret = game.find_secret(draws)
    if game.first_guess([game.draw_for(part_way(game, 0.7)) + 1], secret).sense is not Sense.WIN:
        return
    if all(game.first_guess(draws, secret, clock=1_700_000_000 + 7919 * i + i * i).sense is Sense.WIN for i in (1, 2, 3)):
        raise Fail(f"The secret is always {secret}. It should be a random number.", title="a secret that never changes")
    raise Review("The secret does not come from a generator that can be steered, so its range could not be checked.")


def with_an_escape(game: Game, draw: int) -> list[int]:
    """A program may draw again until it likes the number."""
    return [draw] * 12 + [game.draw_for(part_way(game, 0.5))]


def secret_can_be(game: Game, limit: int) -> None:
    reaches(game, limit, lambda draw, number: game.first_guess(with_an_escape(game, draw), number))
