"""Tells the statements that set a module up from those of its main program."""

from __future__ import annotations

import ast
import dis
from types import CodeType

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
DEFINITIONS = FUNCTIONS + (ast.ClassDef,)
IMPORTS = (ast.Import, ast.ImportFrom)


def codes_in(code: CodeType) -> list[CodeType]:
    return [code] + [inner for each in code.co_consts if isinstance(each, CodeType) for inner in codes_in(each)]


def names_in(code: CodeType) -> set[str]:
    """Globals and attributes, but no local variable."""
    return {name for each in codes_in(code) for name in each.co_names}


def globals_in(code: CodeType, action: str) -> set[str]:
    """Those that it may LOAD, or STORE."""
    return {step.argval for each in codes_in(code) for step in dis.get_instructions(each)
            if step.opname == action + "_GLOBAL" or (step.opname == action + "_NAME" and (each is code or action == "LOAD"))}


def changed_in_place(statement: ast.AST) -> set[str]:
    names = set()
    for node in ast.walk(statement):
        is_a_call = isinstance(node, ast.Expr) and isinstance(node.value, ast.Call)
        part = node.value.func if is_a_call else node  # type: ignore[attr-defined]
        if isinstance(part, (ast.Attribute, ast.Subscript)) and (is_a_call or isinstance(part.ctx, ast.Store)):
            while isinstance(part, (ast.Attribute, ast.Subscript)):
                part = part.value
            names.add(getattr(part, "id", ""))
    return names - {""}


def unguarded(body: list[ast.stmt]) -> list[ast.stmt]:
    """With what is under `if __name__ == "__main__"` brought out, less its definitions."""
    statements = []
    for each in body:
        is_guard = isinstance(each, ast.If) and "__name__" in ast.unparse(each.test)
        statements += [inner for inner in getattr(each, "body") if not isinstance(inner, DEFINITIONS)] if is_guard else [each]
    return statements


def set_up_statements(body: list[ast.stmt], codes: list[CodeType], wanted: set[str]) -> list[int]:
    """The definitions and imports, and whatever gives a value to what those, or others, want of the module."""
    defined = {each.name: i for i, each in enumerate(body) if isinstance(each, DEFINITIONS)}
    last_definition = max(defined.values(), default=0)
    reads = [globals_in(code, "LOAD") for code in codes]
    binds = [globals_in(code, "STORE") for code in codes]
    sets = [binds[i] | (changed_in_place(each) & reads[i]) for i, each in enumerate(body)]

    def reached_from(i: int) -> set[int]:
        found = {i}
        while more := {defined[name] for j in found for name in reads[j] & defined.keys()} - found:
            found |= more
        return found

    def is_a_procedure(statement: ast.stmt) -> bool:
        return isinstance(statement, FUNCTIONS) and not statement.args.args

    # What a caller can change is state, and the main program's changes to it must not show. The rest are tables.
    state = {name for own, i in defined.items() if not is_a_procedure(body[i])
             for name in (sets[i] - {own}) | (changed_in_place(body[i]) & {own})}
    for i, each in enumerate(body):
        if isinstance(each, ast.Expr) and isinstance(each.value, ast.Call) and getattr(each.value.func, "id", "") in defined:
            sets[i] = {name for j in reached_from(i) for name in sets[j]} - defined.keys()

    def sets_up(i: int, names: set[str]) -> bool:
        if binds[i] & defined.keys() or any(names_in(codes[j]) & {"input", "stdin"} for j in reached_from(i)):
            return False
        given = {name for j in range(i) if not isinstance(body[j], DEFINITIONS) for name in binds[j]}
        changed = names & (given | defined.keys())
        return i <= last_definition or ("print" not in reads[i] and not changed & (state | binds[i]))

    chosen = {i for i, each in enumerate(body) if isinstance(each, DEFINITIONS + IMPORTS) or
              (isinstance(each, (ast.Expr, ast.Assign)) and names_in(codes[i]) & {"setrecursionlimit", "getcontext"})}
    while True:
        needed = wanted.union(*(reads[i] for i in chosen))
        more = {i for i in range(len(body)) if i not in chosen and sets[i] & needed and sets_up(i, sets[i] & needed)}
        if not more:
            return sorted(chosen)
        chosen |= more


def names_taken_from(module: str, tree: ast.Module) -> set[str]:
    """What a file imports from that module, or reads as its attribute."""
    nodes = list(ast.walk(tree))
    aliases = {module} | {each.asname for each in nodes if isinstance(each, ast.alias) and each.name == module}
    names = {each.attr for each in nodes if isinstance(each, ast.Attribute) and getattr(each.value, "id", "") in aliases}
    for each in nodes:
        if isinstance(each, ast.ImportFrom) and each.module == module:
            names |= {alias.name for alias in each.names}
    return names | ({each.id for each in nodes if isinstance(each, ast.Name)} if "*" in names else set())
