"""The player of range-guess-free."""

from __future__ import annotations

import re
from typing import Callable

import checks
from game import Game
from grader_player import Fail, Program, Review, play
from wording import Sense

# A right program gives one reply at all of these times about once in a million.
TIMES = [1_700_000_000 + 86_413 * i + 7 * i * i for i in range(20)]


def secret_changes(game: Game) -> None:
    """With no list, the program's own seeding decides."""
    middle = checks.part_way(game, 0.5)
    first = game.first_guess([], middle, clock=TIMES[0]).sense
    if all(game.first_guess([], middle, clock=time).sense is first for time in TIMES[1:]):
        secret = game.halve(lambda number: game.first_guess([], number, clock=TIMES[0]))
        if all(game.first_guess([], secret, clock=time).sense is Sense.WIN for time in TIMES[1:4]):
            raise Fail(f"The secret is {secret} in every run. Seed the generator from the time, as with srand(time(NULL)).",
                       title="the same secret in every game")


def takes_a_narrow_range(game: Game) -> None:
    """A program may refuse one, if it says so."""
    draws = [game.draw_for(checks.part_way(game, 0.5))]
    try:
        game.expect(game.first_guess(draws, game.low), Sense.LOW, game.low)
    except (Fail, Review):
        if game.program.crashed or not re.search(r"invalid|at least|too (?:small|narrow|close)|must|wider|bigger range", game.program.dialogue, re.I):
            raise


def player(program: Program, check: str, lower: int, upper: int) -> None:
    # A formula that is right only from 1 must not cost the cases that are about something else.
    game = Game(program, 1, 100, asks_for_limits=True)
    game.learn()
    game.low, game.high = lower, upper
    by_name: dict[str, Callable[[], None]] = {
        "advice": lambda: checks.advice_is_true(game),
        "win": lambda: checks.secret_stays_put(game, 1),
        "kept": lambda: checks.secret_is_kept(game),
        "lowest": lambda: checks.secret_can_be(game, lower),
        "highest": lambda: checks.secret_can_be(game, upper),
        "narrow": lambda: takes_a_narrow_range(game),
        "changes": lambda: secret_changes(game)}
    by_name[check]()


if __name__ == "__main__":
    play(player)
