"""Python runs this at start-up. It leaves word for the grader when an exception ends the program, and
changes a few modules as they are imported.

It uses nothing that Python has not loaded already, since a student's file may have any module's name.
"""

import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import FrameType, TracebackType
    from typing import Any

REPORT = os.path.join(os.environ.get("HOME", "."), ".grader-uncaught")
# The shim answers to this, in shim/server.c.
PROGRAM_BEGINS = 0x67726472
STANDARD = ("random", "getpass", "multiprocessing.context")
LIBRARIES = ("numpy", "numpy.random.bit_generator", "matplotlib", "matplotlib.pyplot", "tkinter", "pygame")
has_begun = False


def report(kind: "type[BaseException]", error: BaseException, trace: "TracebackType | None") -> None:
    """One item a line: the type, the message, then a file and a line for each frame, innermost first.

    A last line says if a `raise` raised it.
    """
    sys.__excepthook__(kind, error, trace)
    frames: "list[str]" = []
    # Opcodes differ between versions, so that of `raise` is found by an example.
    raising = set(compile("raise x", "", "exec").co_code[::2]) - set(compile("x", "", "exec").co_code[::2])
    is_raised = False
    while trace is not None:
        is_raised = trace.tb_frame.f_code.co_code[trace.tb_lasti] in raising
        frames += [str(trace.tb_lineno), trace.tb_frame.f_code.co_filename]
        trace = trace.tb_next
    with open(REPORT, "w", encoding="utf-8", errors="replace") as file:
        print(kind.__name__, str(error).partition("\n")[0][:1000], *reversed(frames), "thrown" if is_raised else "raised", sep="\n", file=file)


def adapt(module: "Any") -> None:
    if module.__name__ == "getpass":
        # It would ask on the terminal itself, which a person sees and stdout does not show.
        module.getpass = lambda prompt="Password: ", stream=None: input(prompt)
    elif module.__name__ == "multiprocessing.context":
        # From 3.14 the default is a server, which needs a socket.
        module._default_context._default_context = module.ForkContext()
    elif module.__name__ == "random":
        import grader_hook_random

        grader_hook_random.steer(module)
    else:
        import grader_hook_libraries

        grader_hook_libraries.adapt(module)


class Adapter:
    @staticmethod
    def find_spec(name: str, path: "Any" = None, target: "Any" = None) -> "Any":
        if name not in STANDARD + LIBRARIES:
            return None
        specs = (finder.find_spec(name, path) for finder in sys.meta_path if finder not in (Adapter, LastResort))  # type: ignore[comparison-overlap]
        spec: "Any" = next((each for each in specs if each), None)
        if spec is None or not hasattr(spec.loader, "exec_module"):
            return spec
        if name in LIBRARIES:
            import grader_hook_libraries

            grader_hook_libraries.prepare(name)
        elif spec.origin != os.path.join(os.path.dirname(os.__file__), *name.split(".")) + ".py":
            return spec
        run = spec.loader.exec_module

        def run_and_adapt(module: "Any") -> None:
            run(module)
            adapt(module)

        spec.loader.exec_module = run_and_adapt
        return spec


class LastResort:
    """It is asked only for a module that nothing else has found, which the program may well hide by catching the error."""

    @staticmethod
    def find_spec(name: str, path: "Any" = None, target: "Any" = None) -> None:
        frame = sys._getframe(1)
        while frame.f_back and ("importlib" in frame.f_code.co_filename or frame.f_code.co_name == "import_leniently"):
            frame = frame.f_back
        importer = frame.f_code.co_filename
        # Libraries try for many modules that they can do without.
        is_a_librarys = importer.startswith((os.path.dirname(os.__file__), "<frozen")) or "-packages" + os.sep in importer
        if path is None and not name.startswith("grader_hook") and (name == "_tkinter" or not is_a_librarys):
            import grader_hook_libraries

            grader_hook_libraries.note(name.lstrip("_"))


def begin() -> None:
    """Up to here a server does the work once for many runs, so none of the program may have been run."""
    global has_begun
    if has_begun:
        return
    has_begun = True
    # A fork pays for each page that it touches, so what can be asked now is.
    has_errands = any(name in os.environ for name in ("GRADER_LINES", "GRADER_WATCH", "GRADER_TRIALS_OF"))
    if "grader_hook_forks" in sys.modules:
        sys.modules["grader_hook_forks"].freeze()
    try:
        os.confstr(PROGRAM_BEGINS)
    except (AttributeError, OSError):
        pass  # there is no shim, as in a browser
    if os.access(".grader-environment", os.F_OK):
        with open(".grader-environment", "rb", buffering=0) as file:
            for entry in file.read().split(b"\0"):
                name, _, os.environb[name] = entry.partition(b"=")
        os.unlink(".grader-environment")
    elif not has_errands:
        return
    if "GRADER_LINES" in os.environ:
        import grader_hook_trace

        grader_hook_trace.start(int(os.environ.pop("GRADER_LINES")))
    if "GRADER_WATCH" in os.environ:
        import grader_hook_steps

        grader_hook_steps.start(os.environ.pop("GRADER_WATCH"))
    if "GRADER_TRIALS_OF" in os.environ:
        import grader_hook_trials

        grader_hook_trials.run(os.environ.pop("GRADER_TRIALS_OF"))


def begin_at_first_line(frame: "FrameType", event: str, argument: object) -> "Any":
    """By then Python has found the script and compiled it, which is half of a short run."""
    if frame.f_globals is not vars(sys.modules["__main__"]):
        return None
    sys.settrace(None)
    begin()
    tracer = sys.gettrace()
    return tracer and tracer(frame, "call", None)


if sys.version_info >= (3, 12):
    import grader_hook_sum

    grader_hook_sum.install()
sys.excepthook = report
# At a student's own terminal it has an answer.
os.get_terminal_size = lambda fd=1, /: os.terminal_size((80, 24))
sys.meta_path.insert(0, Adapter)
sys.meta_path.append(LastResort)
if os.environ.pop("GRADER_NOTEBOOK", None):
    import grader_hook_notebook

    grader_hook_notebook.install()
if os.environ.pop("GRADER_FORKS", None):
    import grader_hook_forks

    grader_hook_forks.prepare()
beginning = os.environ.pop("GRADER_BEGINS", None)
if beginning == "at the first line":
    sys.settrace(begin_at_first_line)
elif beginning != "when the driver says":
    begin()
