"""Python runs this at start-up. It leaves word for the grader when an exception ends the program.

Nothing is imported that Python has not loaded already, since a student's file may have any module's name.
"""

import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import TracebackType

REPORT = os.path.join(os.environ.get("HOME", "."), ".grader-uncaught")


def report(kind: "type[BaseException]", error: BaseException, trace: "TracebackType | None") -> None:
    """One item a line: the type, the message, then a file and a line for each frame, innermost first."""
    sys.__excepthook__(kind, error, trace)
    frames: "list[str]" = []
    while trace is not None:
        frames += [str(trace.tb_lineno), trace.tb_frame.f_code.co_filename]
        trace = trace.tb_next
    with open(REPORT, "w", encoding="utf-8", errors="replace") as file:
        print(kind.__name__, str(error).partition("\n")[0][:1000], *reversed(frames), sep="\n", file=file)


sys.excepthook = report
