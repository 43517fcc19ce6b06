"""Lists the functions, calls and loops of Python files, without running them. See toolchain/code_graph.hpp.

Arguments: the files, then "--", then the signatures to look for.
"""

from __future__ import annotations

import ast
import sys
from dataclasses import dataclass
from functools import cache

CONTAINER_METHODS = {*dir(list), *dir(dict), *dir(set), *dir(str)}
MUTATORS = {"append", "extend", "insert", "pop", "remove", "clear", "add", "update", "sort", "reverse", "setdefault"}
CHOICES = (ast.If, ast.IfExp, ast.BoolOp, ast.While, ast.For, ast.Try, ast.comprehension)

LOOPS = {ast.For: "for", ast.AsyncFor: "for", ast.While: "while", ast.ListComp: "for", ast.SetComp: "for",
         ast.DictComp: "for", ast.GeneratorExp: "for"}


@dataclass
class Scope:
    """A module, a class or a function."""

    node: ast.AST
    file: str
    name: str
    outer: Scope | None

    @property
    def id(self) -> str:
        return f"{self.file}:{getattr(self.node, 'lineno', 0)}:{self.name}"

    @property
    def is_class(self) -> bool:
        return isinstance(self.node, ast.ClassDef)

    @property
    def short_name(self) -> str:
        return self.name.rpartition("::")[2]


def say(*fields: object) -> None:
    print(*fields, sep="\t")


def collect(node: ast.AST, scope: Scope, scopes: list[Scope], nodes: list[tuple[ast.AST, Scope]]) -> None:
    for child in ast.iter_child_nodes(node):
        name, body = getattr(child, "name", ""), child
        if isinstance(child, ast.Assign) and isinstance(child.value, ast.Lambda) and isinstance(child.targets[0], ast.Name):
            name, body = child.targets[0].id, child.value
        if isinstance(body, (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef, ast.Lambda)) and name:
            inner = Scope(body, scope.file, f"{scope.name}::{name}" if scope.name else name, scope)
            # A later definition replaces an earlier one.
            scopes[:] = [each for each in scopes if (each.file, each.name) != (inner.file, inner.name) or getattr(body, "decorator_list", [])]
            scopes.append(inner)
            collect(body, inner, scopes, nodes)
        else:
            nodes.append((child, scope))
            collect(child, scope, scopes, nodes)


@cache
def locals_of(node: ast.AST) -> set[str]:
    if isinstance(node, (ast.Module, ast.ClassDef)):
        return set()
    inside = list(ast.walk(node))
    names = {each.arg for each in inside if isinstance(each, ast.arg)}
    names |= {each.id for each in inside if isinstance(each, ast.Name) and isinstance(each.ctx, ast.Store)}
    return names - {name for each in inside if isinstance(each, ast.Global) for name in each.names}


def is_a_container(receiver: str, scope: Scope) -> bool:
    """A method that calls itself on another object must have a way to stop."""
    around = ast.walk(scope.outer.node if scope.outer else scope.node)
    return not any(isinstance(each, CHOICES) for each in ast.walk(scope.node)) or any(
        isinstance(each, ast.Assign) and ast.unparse(each.targets[0]) == receiver and isinstance(each.value, (ast.List, ast.Dict, ast.Set))
        for each in around)


def meant_by(node: ast.AST, scope: Scope, scopes: list[Scope]) -> list[Scope]:
    if isinstance(node, ast.Name):
        around: Scope | None = scope
        while around is not None:
            if found := [each for each in scopes if each.outer is around and each.short_name == node.id and not around.is_class]:
                return found
            if node.id in locals_of(around.node):
                return []
            around = around.outer
        return [each for each in scopes if each.name == node.id]
    if not isinstance(node, ast.Attribute):
        return []
    named = [each for each in scopes if each.short_name == node.attr and each.outer is not None]
    owner = ast.unparse(node.value)
    if owner == "super()":
        return [each for each in named if each.outer is not scope.outer]
    own = [each for each in named if each.outer is scope.outer and owner in ("self", "cls")]
    if not own and node.attr in CONTAINER_METHODS and node.attr == scope.short_name and is_a_container(owner, scope):
        return []
    # The type of anything else is not known, so it may be any method of that name, or a function of that module.
    return own or [each for each in named if (each.outer and each.outer.is_class) or each.file.rpartition("/")[2] == owner + ".py"]


def has_signature(signature: str, scopes: list[Scope]) -> bool:
    """By the name and the number of parameters, since a caller need not use their names."""
    name, _, rest = signature.strip().removeprefix("def ").rstrip(":").partition("(")
    name = "::" + name.split()[-1].replace(".", "::")
    try:
        wanted = ast.parse(f"def f({rest}: pass").body[0]
    except SyntaxError:
        return False
    assert isinstance(wanted, ast.FunctionDef)

    def count(arguments: ast.arguments) -> int:
        return sum(each.arg not in ("self", "cls") for each in arguments.posonlyargs + arguments.args)

    for scope in scopes:
        arguments = getattr(scope.node, "args", None)
        is_reachable = scope.outer is not None and (scope.outer.is_class or scope.outer.outer is None)
        if arguments and is_reachable and ("::" + scope.name).endswith(name):
            if count(arguments) - len(arguments.defaults) <= count(wanted.args) <= count(arguments):
                return True
    return False


def say_declarations(nodes: list[tuple[ast.AST, Scope]]) -> None:
    """A script's own variables are no globals until a function uses one that changes."""
    stores: dict[tuple[str, str], list[int]] = {}
    shared: set[tuple[str, str]] = set()
    changed: set[tuple[str, str]] = set()
    for node, scope in nodes:
        line = getattr(node, "lineno", 1)
        if isinstance(node, ast.Name) and scope.outer is None and isinstance(node.ctx, ast.Store):
            stores.setdefault((scope.file, node.id), []).append(line)
        elif isinstance(node, ast.Name) and scope.outer and is_global_in(node.id, scope):
            shared.add((scope.file, node.id))
        for name in node.names if isinstance(node, ast.Global) else []:
            stores.setdefault((scope.file, name), []).extend([line, line])
        receiver = node.value if isinstance(node, (ast.Subscript, ast.Attribute)) else None
        if isinstance(receiver, ast.Name) and (isinstance(getattr(node, "ctx"), ast.Store) or getattr(node, "attr", "") in MUTATORS):
            changed.add((scope.file, receiver.id))
        if isinstance(node, (ast.List, ast.ListComp)) and not isinstance(getattr(node, "ctx", None), ast.Store):
            say("array", "[...]", scope.file, line)
        if isinstance(node, ast.Call) and ast.unparse(node.func).rpartition(".")[2] in ("list", "array"):
            say("array", ast.unparse(node.func) + "()", scope.file, line)
        if isinstance(node, (ast.Import, ast.ImportFrom)):
            for name in [node.module or ""] if isinstance(node, ast.ImportFrom) else [each.name for each in node.names]:
                say("import", name, scope.file, line)
    for (file, name), lines in stores.items():
        if (file, name) in shared and (len(lines) > 1 or (file, name) in changed):
            say("global", name, file, min(lines))


def is_global_in(name: str, scope: Scope | None) -> bool:
    return scope is None or (name not in locals_of(scope.node) and is_global_in(name, scope.outer))


def main() -> None:
    split = sys.argv.index("--")
    scopes: list[Scope] = []
    nodes: list[tuple[ast.AST, Scope]] = []
    for path in sys.argv[1:split]:
        with open(path, "rb") as file:
            module = Scope(ast.parse(file.read()), path, "", None)
        say("root", module.id)
        collect(module.node, module, scopes, nodes)
    for scope in scopes:
        if not scope.is_class:
            say("function", scope.id, scope.name, scope.file, getattr(scope.node, "lineno"), getattr(scope.node, "end_lineno"))
        if scope.outer and scope.outer.is_class and scope.short_name.startswith("__"):
            say("mentions", scope.outer.id, scope.id)
    aliases = {node.asname: node.name for node, _ in nodes if isinstance(node, ast.alias)}
    for node, scope in nodes:
        if type(node) in LOOPS:
            say("loop", LOOPS[type(node)], scope.file, getattr(node, "lineno"))
        for target in meant_by(node, scope, scopes):
            say("mentions", scope.id, target.id)
        if isinstance(node, ast.Call) and isinstance(node.func, (ast.Name, ast.Attribute)):
            name = ast.unparse(node.func)
            say("call", aliases.get(name, name).replace(".", "::"), scope.file, node.lineno)
            for target in meant_by(node.func, scope, scopes):
                say("calls", scope.id, target.id)
    say_declarations(nodes)
    for signature in sys.argv[split + 1:]:
        if has_signature(signature, scopes):
            say("signature", signature)


main()
