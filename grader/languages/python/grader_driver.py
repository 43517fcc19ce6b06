"""Runs one snippet with the submission's names. See toolchain/driver.hpp for the report."""

from __future__ import annotations

import sys

# A student's file may have the name of any of these.
FOLDER = sys.path.pop(0)

import __future__  # noqa: E402
import ast  # noqa: E402
import builtins  # noqa: E402
import contextlib  # noqa: E402
import copy  # noqa: E402
import dis  # noqa: E402
import functools  # noqa: E402
import importlib.util  # noqa: E402
import os  # noqa: E402
import typing  # noqa: E402
from collections.abc import Sequence  # noqa: E402
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader  # noqa: E402
from types import ModuleType, TracebackType  # noqa: E402

sys.path.insert(0, FOLDER)

from grader_driver_equality import equals_when_edited  # noqa: E402
from grader_driver_loading import Console, Module, console_closed, globals_in, names_in  # noqa: E402
from grader_driver_values import Writer  # noqa: E402

assert contextlib and copy and typing and __future__, "imported while no student's file could stand in for them"

HERE = os.getcwd() + os.sep
MOST_CASES_AHEAD = 200
# As in model/transcript.hpp.
DEFINITIONS_ALONE, QUIET, WITH_ITS_PROGRAM, UNFINISHED = "1", "2", "3", "4"


def lines_of(path: str) -> list[str]:
    with open(path, encoding="utf-8") as file:
        return file.read().splitlines()


def write(name: str, text: str) -> None:
    with open(HERE + name, "wb") as file:
        file.write(text.encode("utf-8", "replace"))


def report(*lines: str) -> None:
    write(".grader-result", "\n".join(lines) + "\n")


def parse(path: str) -> ast.Module:
    with open(path, "rb") as file:
        return ast.parse(file.read(), path)


class Case:
    """All that is known before any of the program runs, so that a server can work it out for its forks."""

    def __init__(self, name: str) -> None:
        path = os.path.join(FOLDER, name)
        self.code = compile(parse(path + ".py"), path + ".py", "exec", dont_inherit=True, optimize=0)
        self.named = frozenset(names_in(self.code))
        self.wanted = globals_in(self.code, "LOAD") - globals_in(self.code, "STORE")
        self.to_be_own = lines_of(path + ".own")
        # Only those that have something that the snippet names. The first has the last word.
        self.paths = [each for each, source in reversed(MODULES.items())
                      if STEMS[each] in self.wanted or any(stored & self.named for stored in source.stores)]
        for each in self.paths:
            definitions_of(MODULES[each], self.named)


@functools.lru_cache(None)
def definitions_of(source: Module, named: frozenset[str]) -> set[int]:
    others = [code for each in MODULES.values() if each is not source for code in each.codes]
    return source.definitions(set(named).union(*map(names_in, others)))


class Loader(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        source = MODULES.get(self.path) or Module(parse(self.path), self.path)
        definitions = definitions_of(source, CASE.named)
        if source.is_more_than(definitions) and not LOADS_ALL:
            write(".grader-loading", DEFINITIONS_ALONE)
        with console_closed():
            source.run(module, definitions, LOADS_ALL)


class Finder:
    @staticmethod
    def find_spec(fullname: str, path: Sequence[str] | None = None, target: ModuleType | None = None) -> ModuleSpec | None:
        spec = PathFinder.find_spec(fullname, path)
        if spec is None or not (spec.origin or "").startswith(FOLDER + os.sep):
            return None
        spec.loader = Loader(fullname, spec.origin or "")
        return spec


def show(*values: object) -> None:
    print(*(Writer(is_shown=True).literal(value) for value in values))


def is_a_librarys(value: object) -> bool:
    home = sys.modules.get(getattr(value, "__module__", None) or "")
    return (home is not None and not (getattr(home, "__file__", None) or "").startswith(FOLDER + os.sep)
            and getattr(home, getattr(value, "__name__", ""), None) is value)


def is_meant(name: str, value: object) -> bool:
    """A student's `list` or `show` must not take the place of the one that the instructor means."""
    if name in CASE.to_be_own:
        return not is_a_librarys(value)
    if name == "show" or name.startswith("__"):
        return False
    return not hasattr(builtins, name) or (callable(value) and not NAMES_ITS_FUNCTIONS)


def blank_module(name: str, path: str) -> ModuleType:
    spec = importlib.util.spec_from_file_location(name, path, loader=Loader(name, path))
    assert spec is not None
    return importlib.util.module_from_spec(spec)


def load(name: str, path: str) -> ModuleType:
    if getattr(sys.modules.get(name), "__file__", None) == path:
        return sys.modules[name]
    module = BLANKS[path]
    sys.modules.setdefault(name, module)
    Loader(name, path).exec_module(module)
    return module


def names_of_submission() -> dict[str, object]:
    names: dict[str, object] = {}
    for path in CASE.paths:
        name = STEMS[path]
        module = load(name, path)
        if name not in CASE.to_be_own and not hasattr(builtins, name):
            names.setdefault(name, module)
        names.update({key: value for key, value in vars(module).items() if is_meant(key, value)})
    return names


def report_error(error: BaseException) -> None:
    frames: list[TracebackType] = []
    trace, last = error.__traceback__, None
    while trace is not None:
        if not os.path.basename(trace.tb_frame.f_code.co_filename).startswith("grader_"):
            frames.insert(0, trace)
        trace, last = trace.tb_next, trace
    message = str(error).partition("\n")[0][:1000]
    if not frames and isinstance(error, (NameError, AttributeError, TypeError, ImportError)):
        return report("unfit", getattr(error, "name", None) or "", message)
    is_deliberate = (last is not None and last in frames and last.tb_frame.f_code.co_filename.startswith(FOLDER + os.sep)
                     and dis.opname[last.tb_frame.f_code.co_code[last.tb_lasti]] == "RAISE_VARARGS"
                     and not isinstance(error, NotImplementedError))
    report("thrown" if is_deliberate else "raised", "\t".join(kind.__name__ for kind in type(error).__mro__), message,
           *(f"{each.tb_frame.f_code.co_filename}\n{each.tb_lineno}" for each in frames))


def run() -> None:
    if LOADS_ALL:
        write(".grader-loading", UNFINISHED)
    try:
        names = names_of_submission()
        if LOADS_ALL:
            write(".grader-loading", WITH_ITS_PROGRAM if Console.was_used else QUIET)
        for name in CASE.to_be_own:
            if name not in names and name in CASE.wanted:
                return report("unfit", name, "")
        names = {"show": show, "__name__": "__case__", **names}
        exec(CASE.code, names)
        if os.access(HERE + ".grader-edits", os.F_OK):
            names["grader_result"] = equals_when_edited(names["grader_result"], lines_of(HERE + ".grader-edits"))
        report(*(("returned", Writer(is_shown=False).result(names["grader_result"])) if "grader_result" in names else ("ended",)))
    except Exception as error:
        report_error(error)
        sys.exit(1)


NAMES_ITS_FUNCTIONS = os.path.exists(os.path.join(FOLDER, "grader_driver_functions"))
MODULES = {path: Module(parse(path), path) for path in (os.path.join(FOLDER, line) for line in lines_of(os.path.join(FOLDER, "grader_driver_modules")))}
STEMS = {path: os.path.splitext(os.path.basename(path))[0] for path in MODULES}
BLANKS = {path: blank_module(name, path) for path, name in STEMS.items()}
# Only a server has no case yet. It may be ended before it has run many.
NAMES = [] if "GRADER_CASE" in os.environ else [each[:-4] for each in os.listdir(FOLDER) if each.startswith("grader_case_") and each.endswith(".own")]
CASES = {name: Case(name) for name in NAMES[:MOST_CASES_AHEAD]}
sys.path[:0] = sorted({os.path.dirname(path) for path in MODULES} - {FOLDER})
sys.meta_path.insert(sys.meta_path.index(PathFinder), Finder)
if hasattr(sys.modules.get("sitecustomize"), "begin"):
    sys.modules["sitecustomize"].begin()
NAME = "grader_case_" + os.environ["GRADER_CASE"]
CASE = CASES.get(NAME) or Case(NAME)
LOADS_ALL = "GRADER_LOAD_ALL" in os.environ
run()
