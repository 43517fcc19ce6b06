"""Gets Python ready to be forked for each case, before any of the program has run. See shim/server.c."""

import _signal  # type: ignore[import]
import _weakref
import atexit
import gc
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import FrameType

SLOW_MODULES = "random math re string collections datetime typing dataclasses enum decimal fractions statistics json csv".split()
# Up to this version, __main__ loses its __file__ only if it has run to its end, and not if it called exit().
NEWEST_KNOWN = (3, 13)


def import_ahead(script: str) -> None:
    """Those of the slow modules that the program imports, unless one of its files could be taken for a part of them."""
    folder = os.path.dirname(script)
    names = os.listdir(folder)
    standard = getattr(sys, "stdlib_module_names", None)
    if standard is None or any(name.partition(".")[0] in standard for name in names):
        return
    lines = []
    for name in names:
        if name.endswith(".py") and os.path.isfile(os.path.join(folder, name)):
            with open(os.path.join(folder, name), "rb") as file:
                lines += [line.replace(b",", b" ").split() for line in file if line.startswith((b"import ", b"from "))]
    for name in SLOW_MODULES:
        if any(name.encode() in (words[1:] if words[0] == b"import" else words[1:2]) for words in lines):
            __import__(name)


def acts_as_it_dies(thing: object) -> bool:
    callback = thing.__callback__ if type(thing) is _weakref.ref else None
    # An abstract class remembers the answers of isinstance() by such references.
    is_a_caches = isinstance(callback, type(len)) and getattr(callback, "__name__", "") == "_destroy"
    return hasattr(type(thing), "__del__") or (callback is not None and not is_a_caches)


def leave_quickly() -> None:
    """Taking the interpreter apart lasts longer than most programs, and shows only through an open file or the like."""
    if hasattr(sys.modules["__main__"], "__file__") or hasattr(sys, "last_type") or any(map(acts_as_it_dies, gc.get_objects())):
        return
    try:
        sys.stdout.flush()
        sys.stderr.flush()
    except (AttributeError, OSError, ValueError):
        return
    os._exit(0)


def on_nudge(number: int, frame: "FrameType | None") -> None:
    try:
        import grader_hook_loops

        grader_hook_loops.watch(frame)
    except Exception:
        pass  # the program is only waited for


def prepare() -> None:
    import_ahead(sys.argv[0])
    _signal.signal(_signal.SIGURG, on_nudge)
    if "GRADER_TRIALS_OF" in os.environ:
        __import__("grader_hook_trials").program_in(os.environ["GRADER_TRIALS_OF"])
    # These run last to first. What stays frozen is never collected, and a file in it never closed.
    atexit.register(gc.unfreeze)
    if sys.version_info[:2] <= NEWEST_KNOWN:
        atexit.register(leave_quickly)


def freeze() -> None:
    """From here on the collector sees only the program's own objects. Otherwise it would copy every page."""
    gc.freeze()
