"""Runs one snippet with the submission's names. See toolchain/driver.hpp for the report.

Of each module, only the definitions and imports run, and the statements that set up what those use.
"""

from __future__ import annotations

import sys

# A student's file may have the name of any of these.
FOLDER = sys.path.pop(0)
import ast  # noqa: E402
import io  # noqa: E402
import os  # noqa: E402
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader  # noqa: E402
from types import CodeType, ModuleType  # noqa: E402

sys.path.insert(0, FOLDER)

DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
IMPORTS = (ast.Import, ast.ImportFrom)
REPORT = os.path.abspath(".grader-result")
SNIPPET = os.path.join(FOLDER, "grader_case_" + os.environ["GRADER_CASE"] + ".py")


def parse(path: str) -> ast.Module:
    with open(path, "rb") as file:
        return ast.parse(file.read(), path)


def compiled(statement: ast.stmt, path: str, flags: int = 0) -> CodeType:
    return compile(ast.Module([statement], []), path, "exec", flags, dont_inherit=True)


def names_in(code: CodeType) -> set[str]:
    """Globals and attributes, but no local variable."""
    return set(code.co_names).union(*(names_in(each) for each in code.co_consts if isinstance(each, CodeType)))


def root_of(node: ast.AST) -> str:
    while isinstance(node, (ast.Attribute, ast.Subscript)):
        node = node.value
    return node.id if isinstance(node, ast.Name) else ""


def names_set_by(statement: ast.stmt) -> set[str]:
    names = set()
    for node in ast.walk(statement):
        if isinstance(node, DEFINITIONS):
            names.add(node.name)
        elif isinstance(node, ast.alias):
            names.add((node.asname or node.name).partition(".")[0])
        elif isinstance(getattr(node, "ctx", None), ast.Store):
            names.add(root_of(node))
        elif isinstance(node, ast.Expr) and isinstance(node.value, ast.Call) and isinstance(node.value.func, ast.Attribute):
            names.add(root_of(node.value.func))
    return names - {""}


def is_a_setting(statement: ast.stmt, names: set[str]) -> bool:
    return isinstance(statement, (ast.Expr, ast.Assign)) and bool(names & {"setrecursionlimit", "getcontext"})


def set_up_statements(body: list[ast.stmt], uses: list[set[str]]) -> set[int]:
    """The statements that are no part of the main program."""
    sets = [names_set_by(each) for each in body]
    chosen = {i for i, each in enumerate(body) if isinstance(each, DEFINITIONS + IMPORTS) or is_a_setting(each, uses[i])}
    functions = {each.name: uses[i] for i, each in enumerate(body) if isinstance(each, DEFINITIONS)}
    readers = {"input", "stdin"}
    for _ in functions:
        readers |= {name for name, used in functions.items() if used & readers}
    last_definition = max((i for i, each in enumerate(body) if isinstance(each, DEFINITIONS)), default=0)
    given_early = set().union(*sets[:last_definition])

    def sets_up(i: int) -> bool:
        is_main = uses[i] & (readers - sets[i]) or (isinstance(body[i], ast.If) and "__name__" in uses[i])
        if i <= last_definition or is_main:
            return not is_main
        # Below the functions, a variable may be given its first value, or a table be filled in silence.
        is_silent = "print" not in uses[i] and not sets[i] & given_early
        return is_silent or (isinstance(body[i], ast.Assign) and not isinstance(body[i].targets[0], ast.Name) and not uses[i] & set(functions))

    while True:
        needed = WANTED.union(*(uses[i] for i in chosen if not isinstance(body[i], IMPORTS)))
        more = {i for i in range(len(body)) if i not in chosen and (sets[i] & needed or is_constant(sets[i])) and sets_up(i)}
        if not more:
            return chosen
        chosen |= more


def is_constant(names: set[str]) -> bool:
    """Another module may import it."""
    return bool(names) and all(name.isupper() for name in names)


class DefinitionsOnly(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        import __future__

        body = parse(self.path).body
        postpones = any(isinstance(each, ast.ImportFrom) and each.module == "__future__" for each in body)
        codes = [compiled(each, self.path, __future__.annotations.compiler_flag if postpones else 0) for each in body]
        console = sys.stdin, sys.stdout
        sys.stdin, sys.stdout = io.StringIO(), io.StringIO()
        try:
            for index in sorted(set_up_statements(body, [names_in(code) for code in codes])):
                try:
                    exec(codes[index], vars(module))
                except (Exception, SystemExit):
                    # Only a snippet that needs what this would have made is to fail.
                    continue
        finally:
            sys.stdin, sys.stdout = console


class Finder:
    @staticmethod
    def find_spec(name: str, path: list[str] | None = None, target: ModuleType | None = None) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path)
        if spec is None or not (spec.origin or "").startswith(FOLDER + os.sep):
            return None
        spec.loader = DefinitionsOnly(name, spec.origin or "")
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


def names_of_submission(paths: list[str]) -> dict[str, object]:
    """Only the modules that have something that the snippet names are loaded. The first has the last word."""
    import importlib.util

    names: dict[str, object] = {"show": show, "__name__": "__case__"}
    for path in reversed(paths):
        name = os.path.splitext(os.path.basename(path))[0]
        if name not in WANTED and not any(names_set_by(each) & WANTED for each in parse(path).body):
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
        names.update({key: value for key, value in vars(module).items() if not key.startswith("__")})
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
    with open(os.path.join(FOLDER, "grader_driver_modules"), encoding="utf-8") as file:
        paths = [os.path.join(FOLDER, line) for line in file.read().splitlines()]
    sys.path[:0] = sorted({os.path.dirname(path) for path in paths} - {FOLDER})
    sys.meta_path.insert(len(sys.meta_path) - 1, Finder)
    try:
        names = names_of_submission(paths)
        exec(CODE, names)
        if "grader_result" in names:
            report("returned", literal(names["grader_result"]))
    except Exception as error:
        report_error(error)
        sys.exit(1)


CODE = compile(parse(SNIPPET), SNIPPET, "exec", dont_inherit=True)
WANTED = names_in(CODE)
run()
