"""The two ways to load a student's module: its definitions alone, or all that comes before its first read."""

from __future__ import annotations

import __future__
import ast
import dis
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from types import CodeType, ModuleType
from typing import Any

DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
IMPORTS = (ast.Import, ast.ImportFrom)


class FirstRead(BaseException):
    pass


class Console:
    """Stands for stdin or stdout while modules load. One that a module has kept is the real stream afterwards."""

    is_open = True
    was_used = False

    def __init__(self, stream: Any) -> None:
        self.stream = stream

    def __iter__(self) -> Iterator[Any]:
        return iter(self.readline, "")

    def __getattr__(self, name: str) -> Any:
        real = getattr(self.stream, name)
        if name == "buffer":
            return Console(real)
        if not name.startswith(("read", "write")) or name.endswith("able"):
            return real

        def use(*arguments: Any) -> Any:
            if Console.is_open:
                return real(*arguments)
            Console.was_used = True
            if name.startswith("read"):
                raise FirstRead
            return 0

        return use


@contextmanager
def console_closed() -> Iterator[None]:
    before = sys.stdin, sys.stdout, Console.is_open
    stand_ins: Any = Console(sys.stdin), Console(sys.stdout), False
    sys.stdin, sys.stdout, Console.is_open = stand_ins
    try:
        yield
    finally:
        sys.stdin, sys.stdout, Console.is_open = before


def codes_in(code: CodeType) -> list[CodeType]:
    return [code] + [inner for each in code.co_consts if isinstance(each, CodeType) for inner in codes_in(each)]


def names_in(code: CodeType) -> set[str]:
    """Globals and attributes, but no local variable."""
    return {name for each in codes_in(code) for name in each.co_names}


def globals_in(code: CodeType, action: str) -> set[str]:
    """Those that it may LOAD, or STORE."""
    return {step.argval for each in codes_in(code) for step in dis.get_instructions(each)
            if step.opname == action + "_GLOBAL" or (step.opname == action + "_NAME" and (each is code or action == "LOAD"))}


def is_a_definition(statement: ast.AST) -> bool:
    if isinstance(statement, ast.Try):
        return all(isinstance(each, IMPORTS) for each in statement.body)
    return isinstance(statement, DEFINITIONS + IMPORTS)


class Module:
    def __init__(self, tree: ast.Module, path: str) -> None:
        self.statements: list[ast.stmt] = []
        self.guarded: set[int] = set()
        for each in tree.body:
            if isinstance(each, ast.If) and ast.unparse(each.test) in ("__name__ == '__main__'", "'__main__' == __name__"):
                self.guarded.update(range(len(self.statements), len(self.statements) + len(each.body)))
                self.statements += each.body + each.orelse
            elif not (isinstance(each, ast.Expr) and isinstance(each.value, ast.Constant)):
                self.statements.append(each)
        postpones = any(isinstance(each, ast.ImportFrom) and each.module == "__future__" for each in tree.body)
        flags = __future__.annotations.compiler_flag if postpones else 0
        self.codes = [compile(ast.Module([each], []), path, "exec", flags, dont_inherit=True, optimize=0) for each in self.statements]
        self.stores = [globals_in(each, "STORE") for each in self.codes]
        self.loads = [globals_in(each, "LOAD") for each in self.codes]

    def definitions(self, wanted: set[str]) -> set[int]:
        """With the first value of each variable that they, or others, use."""
        chosen = {i for i, each in enumerate(self.statements)
                  if is_a_definition(each) and not (i in self.guarded and isinstance(each, DEFINITIONS))}
        first: dict[str, int] = {}
        for i, each in enumerate(self.statements):
            if i in chosen or isinstance(each, (ast.Assign, ast.AnnAssign)):
                first = {**dict.fromkeys(self.stores[i], i), **first}
        waiting = list(chosen) + [first[name] for name in wanted & first.keys()]
        reached: set[int] = set()
        while waiting:
            i = waiting.pop()
            if i not in reached:
                reached.add(i)
                waiting += [first[name] for name in self.loads[i] & first.keys()]
        return reached

    def is_more_than(self, chosen: set[int]) -> bool:
        return len(chosen | self.guarded) < len(self.statements)

    def run(self, module: ModuleType, definitions: set[int], with_the_rest: bool) -> None:
        names = vars(module)
        defined = {}
        for i, each in enumerate(self.statements):
            if i not in definitions and (i in self.guarded or not with_the_rest):
                continue
            try:
                exec(self.codes[i], names)
            except (FirstRead, SystemExit):
                with_the_rest = False
            except Exception:
                # Only a snippet that needs what this would have made is to fail.
                continue
            if isinstance(each, DEFINITIONS) and each.name in names:
                defined[each.name] = names[each.name]
        # Beginners write `area = area(2, 3)`.
        names.update({name: value for name, value in defined.items() if not callable(names.get(name))})
