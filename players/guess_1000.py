"""The player of guess-1000-free."""

from __future__ import annotations

import re
from typing import Callable

import checks
import prompts
from game import Game, first_that_works
from grader_player import Fail, Program, play
from wording import Reading, Sense, read

# Halving finds any secret up to 1000 in this many.
ENOUGH_GUESSES = 10


class Session:
    """One run of several games."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.program = game.program
        self.draws = checks.changing_draws(game, 0.2)
        self.first_secret = game.find_secret(self.draws)
        self.win_first_game()
        self.question = self.program.output
        if prompts.asks_for_a_guess(self.question):
            raise Fail("After a win your program should ask whether to play again.", title="no question after a win")

    def win_first_game(self, later_draws: list[int] | None = None) -> None:
        game = self.game
        game.start(self.draws if later_draws is None else self.draws[:1] + later_draws)
        game.guess(game.low if self.first_secret != game.low else game.high)
        game.expect(game.guess(self.first_secret), Sense.WIN, self.first_secret)
        self.reach_question()

    def reach_question(self) -> None:
        program = self.program
        for _ in range(3):
            if program.ended:
                raise Fail("After a win your program ends. It should ask whether to play again, and read the answer.", title="no second game")
            answer = prompts.small_talk(program.output)
            if answer is None or re.search(prompts.AGAIN.replace("continue|", ""), prompts.question_in(program.output)) or prompts.menu_in(program.output):
                return
            program.type(answer)

    def go_on(self, yes: str) -> None:
        opening = self.program.type(yes)
        if self.program.ended or (prompts.asks_to_go_on(opening) and prompts.question_in(opening) == prompts.question_in(self.question) and not prompts.menu_in(opening)):
            raise Fail(f'Your program does not start another game after the answer "{yes}".', title="no second game")
        early = read(opening, self.first_secret, self.game.opening)
        if early.sense in (Sense.LOW, Sense.HIGH) and not early.is_doubtful:
            raise Fail("A new game starts with advice, before any guess has been made.", title="advice without a guess", about=early.words)
        self.game.reach_first_guess()

    def way_to_go_on(self) -> str:
        def attempt(yes: str) -> None:
            self.win_first_game()
            self.go_on(yes)
            if self.game.guess(self.game.low + 1).sense not in (Sense.LOW, Sense.HIGH, Sense.WIN):
                raise Fail(f'After the answer "{yes}", your program does not take guesses for another game.', title="no second game")

        return first_that_works(prompts.answers(self.question, True) or ["y"], attempt)

    def win_by_halving(self) -> int:
        def ask(number: int) -> Reading:
            if self.game.is_over:
                raise Fail("A later game ended before the guess was right.", title="a game that ends too soon")
            return self.game.guess(number)

        secret = self.game.halve(ask)
        self.reach_question()
        return secret

    def leave(self, no: str) -> None:
        program = self.program
        program.type(no)
        for key in ("", "", "x"):
            if not program.ended and not prompts.asks_for_a_guess(program.output) and (prompts.asks_for_enter(program.output) or not prompts.asks_to_go_on(program.output)):
                program.type(key)
        leaving = next((key for key, text in prompts.menu_in(program.output).items() if re.search("quit|exit", text)), None)
        if not program.ended and leaving and leaving != no:
            program.type(leaving)
        if not program.ended or program.crashed:
            raise Fail(f'Your program goes on after the answer "{no}". It should end.', title="a game that cannot be left")

    def way_to_leave(self) -> str:
        def attempt(no: str) -> None:
            self.win_first_game()
            self.leave(no)

        return first_that_works(prompts.answers(self.question, False) or ["n"], attempt)


def plays_again(game: Game) -> None:
    session = Session(game)
    yes = session.way_to_go_on()
    session.win_first_game()
    last = session.first_secret
    for _ in range(3):
        session.go_on(yes)
        secret = session.win_by_halving()
        if secret == last:
            raise Fail(f"The secret is {secret} again. Each game needs a new one: draw it inside the loop, and seed only once.",
                       title="the same secret in every game")
        last = secret

    def in_second_game(draw: int, number: int) -> Reading:
        session.win_first_game(checks.with_an_escape(game, draw))
        session.go_on(yes)
        return game.guess(number)

    # A program that draws twice for its first game would give that one another secret.
    if game.find_secret(session.draws[:1] + [0] * 12) == session.first_secret:
        for limit in (game.low, game.high):
            checks.reaches(game, limit, in_second_game)


def can_be_left(game: Game) -> None:
    session = Session(game)
    no = session.way_to_leave()
    try:
        yes = session.way_to_go_on()
        session.win_first_game()
        session.go_on(yes)
        session.win_by_halving()
    except Fail:
        # That is for the other case to charge.
        session.win_first_game()
    session.leave(no)


def player(program: Program, check: str) -> None:
    game = Game(program, 1, 1000, asks_for_limits=False)
    game.learn()
    by_name: dict[str, Callable[[], None]] = {
        "advice": lambda: checks.advice_is_true(game),
        "win": lambda: checks.secret_stays_put(game, ENOUGH_GUESSES),
        "kept": lambda: checks.secret_is_kept(game),
        "lowest": lambda: checks.secret_can_be(game, game.low),
        "highest": lambda: checks.secret_can_be(game, game.high),
        "again": lambda: plays_again(game),
        "leave": lambda: can_be_left(game)}
    by_name[check]()


if __name__ == "__main__":
    play(player)
