"""From Python 3.12, sum() rounds floats otherwise than older versions and a student's own loop do."""

import builtins

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def install() -> None:
    # These two are built in, so no file of a student's can stand in their way.
    reduce, add = __import__("_functools").reduce, __import__("_operator").add
    refuse_text = builtins.sum

    def sum(iterable: "Any", /, start: "Any" = 0) -> "Any":
        refuse_text((), start)
        return reduce(add, iter(iterable), start)

    sum.__qualname__ = "sum"
    vars(builtins)["sum"] = sum
