"""What the drivers of Python's test frameworks share. See toolchain/test_events.hpp."""

from __future__ import annotations

import ast
import builtins
import functools
import importlib.util
import os
import sys
import traceback
from types import ModuleType, SimpleNamespace
from typing import Any, NoReturn

HERE = os.getcwd() + os.sep


def take_lines(name: str) -> list[str]:
    with open(name, encoding="utf-8", errors="replace") as file:
        lines = file.read().split("\n")[:-1]
    os.unlink(name)
    return lines


# open_the_project() sets these.
PASSWORD = ""
PASSED_OVER: list[str] = []
FILES: list[list[str]] = []
PROGRAM: list[str] = []
TREES: dict[str, ast.Module] = {}
EVENTS = -1
# The files of tests that every run of this launch has. Their digest follows them.
KNOWN_TESTS = [each for each in sys.argv[1:-1] if each.endswith(".py")]
del sys.argv[1:]
REAL_IMPORT = builtins.__import__
# The names that the program lacks, and that the running test has used.
missed: list[str] = []
# That of a trial. See examine/trials.hpp.
counter: Any = None
to_run: list[object] = []


def tell(*fields: object) -> None:
    if sys.__stdout__ is not None and not sys.__stdout__.closed:
        sys.__stdout__.flush()
    texts = ("" if each is None else str(each)[:4000].replace("\\", "\\\\").replace("\t", "\\t").replace("\n", "\\n") for each in fields)
    os.write(EVENTS, ("\n" + "\t".join([PASSWORD, *texts]) + "\n").encode("utf-8", "replace"))
    if fields[0] == "about" and fields[1] not in PASSED_OVER:
        to_run.append(fields[1])
    elif counter is not None and fields[0] != "start" and (fields[0] == "done" or fields[1] == to_run[-1]):
        counter.leave(0)


def describe(name: str, function: Any) -> None:
    marks = [getattr(function, f"__{mark}__", None) for mark in ("weight", "visibility", "number")]
    while hasattr(function, "__wrapped__"):
        function = function.__wrapped__
    code = getattr(function, "__code__", None)
    path = os.path.relpath(code.co_filename, HERE) if code else ""
    last = last_lines_in(path).get(code.co_firstlineno) if code and code.co_name in name and path in TREES else None
    tell("about", name, path, code.co_firstlineno if code and last else None, last, None, *marks)


def start(name: str) -> None:
    global counter
    missed.clear()
    tell("start", name)
    if PASSWORD == "trials" and counter is None:
        counter = sys.modules["grader_tests_trials"].become_a_trial(HERE, PROGRAM)
        os.dup2(1, EVENTS)


def end(name: str, share: float | None = None) -> None:
    if missed:
        tell("unfit", name, missed[0], "")
    tell("end", name, share)


def report(name: str, error: BaseException, is_a_check: bool, scope: str = "") -> None:
    frames = [(frame.f_code.co_filename, line) for frame, line in traceback.walk_tb(error.__traceback__)]
    if isinstance(error, SyntaxError):
        frames.append((error.filename or "", error.lineno or 1))
    own = [(os.path.relpath(path, HERE), line) for path, line in reversed(frames) if path.startswith(HERE)]
    try:
        message = str(error)
    except Exception:
        message = ""
    is_in_a_test = not own or own[0][0] not in PROGRAM
    is_lacking = isinstance(error, (ImportError, NameError)) or (isinstance(error, AttributeError) and message.startswith("module "))
    if missed or (is_lacking and is_in_a_test):
        tell(scope + "unfit", name, missed[0] if missed else getattr(error, "name", None), "" if missed else message)
        missed.clear()
    else:
        tell(scope + ("fail" if is_a_check else "raise"), name, type(error).__name__, message, *(part for frame in own[:20] for part in frame))


def finish() -> NoReturn:
    tell("done")
    os._exit(0)


class Missing:
    """Stands for a name that the program lacks, so that only the tests which use it fail."""

    def __init__(self, name: str) -> None:
        self.grader_name = name

    def fail(self, *arguments: object, **keywords: object) -> NoReturn:
        missed.append(self.grader_name)
        raise NameError(self.grader_name)

    def __getattr__(self, name: str) -> Any:
        # A framework looks at every name of a test module.
        if name.startswith(("_", "pytest", "grader")):
            raise AttributeError(name)
        self.fail()


for special in "call eq ne lt le gt ge bool len iter contains getitem str add radd sub rsub mul rmul truediv instancecheck mro_entries".split():
    setattr(Missing, f"__{special}__", Missing.fail)


def has_a_fallback(tree: ast.AST, line: int) -> bool:
    return any(isinstance(each, ast.Try) and each.lineno <= line <= (each.body[-1].end_lineno or 0)
               and not any(isinstance(step, ast.Raise) for handler in each.handlers for step in ast.walk(handler))
               for each in ast.walk(tree))


def import_leniently(name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0) -> Any:
    module = REAL_IMPORT(name, globals, locals, fromlist, level)
    importer = ((globals or {}).get("__file__") or "")[len(HERE):]
    if not fromlist or importer not in TREES or (getattr(module, "__file__", None) or "")[len(HERE):] not in PROGRAM:
        return module
    lacking = [each for each in fromlist if each != "*" and not hasattr(module, each)]
    if not lacking or has_a_fallback(TREES[importer], sys._getframe(1).f_lineno):
        return module
    return SimpleNamespace(**{each: Missing(each) if each in lacking else getattr(module, each) for each in fromlist})


def module_name(path: str) -> str:
    """With the packages that it is in."""
    parts = os.path.splitext(path)[0].split("/")
    first = len(parts) - 1
    while first > 0 and os.path.exists(os.path.join(HERE, *parts[:first], "__init__.py")):
        first -= 1
    return ".".join(parts[first:])


def load(path: str) -> ModuleType:
    name = module_name(path)
    return importlib.import_module(name if name not in sys.modules or sys.modules[name].__file__ == HERE + path else path[:-3].replace("/", "."))


def open_the_project() -> None:
    """Called once the framework is imported, so that no file of a student's can stand in for it."""
    global PASSWORD, EVENTS
    for each in KNOWN_TESTS:
        last_lines_in(each)
    importlib.import_module("grader_tests_trials")
    if importlib.util.find_spec("gradescope_utils") is None:
        import grader_tests_gradescope

        grader_tests_gradescope.install()
    sys.modules["sitecustomize"].begin()
    EVENTS = os.dup(1)
    PASSWORD, *PASSED_OVER[:] = take_lines(".grader-plan")
    FILES.extend(line.split("\t", 1) for line in take_lines(".grader-files"))
    PROGRAM.extend(name for kind, name in FILES if kind == "program")
    TREES.update((name, parse(name)) for kind, name in FILES if kind == "test" and name.endswith(".py"))
    paths = [each for each in [*PROGRAM, *TREES] if each.endswith(".py")]
    roots = [os.path.normpath(os.path.join(HERE, os.path.dirname(each), *[".."] * module_name(each).count("."))) for each in paths]
    sys.path[:1] = dict.fromkeys([HERE[:-1], *roots])
    for each in PROGRAM:
        sys.modules.pop(module_name(each), None)
    builtins.__import__ = import_leniently


@functools.lru_cache(None)
def parse(path: str) -> ast.Module:
    with open(path, "rb") as file:
        return ast.parse(file.read(), path)


@functools.lru_cache(None)
def last_lines_in(path: str) -> dict[int, int | None]:
    """Of each function, by its first."""
    return {min([each.lineno] + [mark.lineno for mark in each.decorator_list]): each.end_lineno
            for each in ast.walk(parse(path)) if isinstance(each, (ast.FunctionDef, ast.AsyncFunctionDef))}
