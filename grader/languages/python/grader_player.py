"""Write a player as a function that talks to the student's program. docs/players.md has an example."""

from __future__ import annotations

import json
import sys
from typing import Any, Callable


class Verdict(Exception):
    """Raise one of its subclasses anywhere to end the case."""

    verdict = "pass"

    def __init__(self, message: str = "", *, credit: float = 0, title: str = "", about: str = "") -> None:
        super().__init__(message)
        self.answer = {"verdict": self.verdict, "message": message, "credit": credit, "title": title, "about": about}


class Fail(Verdict):
    verdict = "fail"


class Review(Verdict):
    """A person must judge this dialogue."""

    verdict = "review"


class Program:
    """`output` is what it has printed since the last typed line, and `dialogue` is the whole run so far."""

    def __init__(self, case: str) -> None:
        self.case = case
        self.dialogue = ""
        self._listen()

    def _listen(self) -> str:
        news = json.loads(sys.stdin.readline())
        self.output: str = news["output"]
        self.ended: bool = news["ended"]
        self.exit: int | None = news.get("exit")
        self.crashed: bool = news.get("crashed", False)
        self.dialogue += self.output
        return self.output

    def type(self, line: object) -> str:
        """Returns what the program prints before it next waits, or ends."""
        if self.ended:
            raise Fail(f'Your program ended where it should have read "{line}".', title="an early end")
        _answer({"type": str(line)})
        self.dialogue += f"{line}\n"
        return self._listen()

    def restart(self, **conditions: Any) -> str:
        """Starts the program afresh, with another `rand` list or `clock` if one is given."""
        _answer({"restart": conditions})
        self.dialogue = ""
        return self._listen()


def _answer(answer: dict[str, Any]) -> None:
    print(json.dumps(answer), file=sys.__stdout__, flush=True)


def play(player: Callable[..., object]) -> None:
    """Calls `player` with the program and the case's `with`. It passes if that returns, and a failed `assert` fails it."""
    sys.stdout = sys.stderr
    opening = json.loads(sys.stdin.readline())
    try:
        result = player(Program(opening["case"]), **{name.replace("-", "_"): value for name, value in opening["with"].items()})
        if result not in (None, True):
            raise TypeError("a player returns nothing to pass, and raises Fail or asserts to fail")
        verdict = Verdict()
    except AssertionError as error:
        verdict = Fail(str(error))
    except Verdict as raised:
        verdict = raised
    _answer(verdict.answer)
