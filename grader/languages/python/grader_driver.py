"""Runs one snippet with the submission's names. See toolchain/driver.hpp for the report.

Of each module, only the definitions and imports run, and the statements that set up what those use.
"""

from __future__ import annotations

import sys

# A student's file may have the name of any of these.
FOLDER = sys.path.pop(0)
import ast  # noqa: E402
import dis  # noqa: E402
import io  # noqa: E402
import os  # noqa: E402
from collections.abc import Sequence  # noqa: E402
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader  # noqa: E402
from types import CodeType, ModuleType  # noqa: E402

sys.path.insert(0, FOLDER)
from grader_driver_set_up import globals_in, names_in, names_taken_from, set_up_statements, unguarded  # noqa: E402

assert dis, "imported while no student's file could stand in for it"
REPORT = os.path.abspath(".grader-result")
SNIPPET = os.path.join(FOLDER, "grader_case_" + os.environ["GRADER_CASE"] + ".py")


def parse(path: str) -> ast.Module:
    with open(path, "rb") as file:
        return ast.parse(file.read(), path)


def compiled(statement: ast.stmt, path: str, flags: int = 0) -> CodeType:
    code: CodeType = compile(ast.Module([statement], []), path, "exec", flags, dont_inherit=True)
    return code


class DefinitionsOnly(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        import __future__

        body = unguarded(parse(self.path).body)
        name = module.__name__
        wanted = WANTED.union(*(names_taken_from(name, parse(path)) for path in PATHS + [SNIPPET] if path != self.path))
        postpones = any(isinstance(each, ast.ImportFrom) and each.module == "__future__" for each in body)
        codes = [compiled(each, self.path, __future__.annotations.compiler_flag if postpones else 0) for each in body]
        console = sys.stdin, sys.stdout
        sys.stdin, sys.stdout = io.StringIO(), io.StringIO()
        try:
            for index in set_up_statements(body, codes, wanted):
                try:
                    exec(codes[index], vars(module))
                except (Exception, SystemExit):
                    # Only a snippet that needs what this would have made is to fail.
                    continue
        finally:
            sys.stdin, sys.stdout = console


class Finder:
    @staticmethod
    def find_spec(fullname: str, path: Sequence[str] | None = None, target: ModuleType | None = None) -> ModuleSpec | None:
        spec = PathFinder.find_spec(fullname, path)
        if spec is None or not (spec.origin or "").startswith(FOLDER + os.sep):
            return None
        spec.loader = DefinitionsOnly(fullname, spec.origin or "")
        return spec


def quoted(text: str) -> str:
    escapes = {"\n": "\\n", "\t": "\\t", '"': '\\"', "\\": "\\\\"}
    return '"' + "".join(escapes.get(c, c if c >= " " else f"\\x{ord(c):02x}") for c in text) + '"'


def literal(value: object, digits: int = 0) -> str:
    if value is None or isinstance(value, bool):
        return repr(value)
    if isinstance(value, int):
        return repr(int(value))
    if isinstance(value, float):
        return repr(float(f"{value:.{digits}g}" if digits else value) + 0.0)
    if isinstance(value, str):
        return quoted(value)
    if isinstance(value, dict):
        return "{" + ", ".join(sorted(literal(k, digits) + ": " + literal(v, digits) for k, v in value.items())) + "}"
    if isinstance(value, (set, frozenset)):
        return "{" + ", ".join(sorted((literal(each, digits) for each in value), key=lambda text: (len(text), text))) + "}"
    if isinstance(value, tuple):
        return "(" + ", ".join(literal(each, digits) for each in value) + ")"
    if hasattr(value, "tolist"):
        return literal(value.tolist(), digits)
    if isinstance(value, (list, range)) or hasattr(value, "__next__") or type(value).__name__.startswith(("dict_", "deque")):
        return "[" + ", ".join(literal(each, digits) for each in value) + "]"  # type: ignore[attr-defined]
    text = str(value)
    return "?" if " at 0x" in text else "<" + quoted(text) + ">"


def show(*values: object) -> None:
    print(*(literal(value, 10) for value in values))


def report(*lines: str) -> None:
    with open(REPORT, "w", encoding="utf-8", errors="replace") as file:
        print(*lines, sep="\n", file=file)


def names_of_submission() -> dict[str, object]:
    """Only the modules that have something that the snippet names are loaded. The first has the last word."""
    import importlib.util

    names: dict[str, object] = {"show": show, "__name__": "__case__"}
    for path in reversed(PATHS):
        name = os.path.splitext(os.path.basename(path))[0]
        if name not in WANTED and not globals_in(compile(parse(path), path, "exec", dont_inherit=True), "STORE") & names_in(CODE):
            continue
        if getattr(sys.modules.get(name), "__file__", None) == path:
            module = sys.modules[name]
        else:
            spec = importlib.util.spec_from_file_location(name, path, loader=DefinitionsOnly(name, path))
            assert spec is not None and spec.loader is not None
            module = importlib.util.module_from_spec(spec)
            sys.modules.setdefault(name, module)
            spec.loader.exec_module(module)
        names.setdefault(name, module)
        names.update({key: value for key, value in vars(module).items() if not key.startswith("__") and (key != "show" or OWN_SHOW)})
    return names


def report_error(error: BaseException) -> None:
    frames: list[str] = []
    trace = error.__traceback__
    while trace is not None:
        if not os.path.basename(trace.tb_frame.f_code.co_filename).startswith("grader_"):
            frames += [str(trace.tb_lineno), trace.tb_frame.f_code.co_filename]
        trace = trace.tb_next
    message = str(error).partition("\n")[0][:1000]
    if not frames and isinstance(error, (NameError, AttributeError, TypeError, ImportError)):
        report("unfit", getattr(error, "name", None) or "", message)
    else:
        report("raised", "\t".join(kind.__name__ for kind in type(error).__mro__), message, *reversed(frames))


def run() -> None:
    sys.path[:0] = sorted({os.path.dirname(path) for path in PATHS} - {FOLDER})
    sys.meta_path.insert(len(sys.meta_path) - 1, Finder)
    try:
        names = names_of_submission()
        exec(CODE, names)
        if "grader_result" in names:
            report("returned", literal(names["grader_result"]))
    except Exception as error:
        report_error(error)
        sys.exit(1)


CODE = compile(parse(SNIPPET), SNIPPET, "exec", dont_inherit=True)
WANTED = globals_in(CODE, "LOAD") - globals_in(CODE, "STORE")
OWN_SHOW = os.path.exists(os.path.join(FOLDER, "grader_driver_own_show"))
with open(os.path.join(FOLDER, "grader_driver_modules"), encoding="utf-8") as listed:
    PATHS = [os.path.join(FOLDER, line) for line in listed.read().splitlines()]
run()
