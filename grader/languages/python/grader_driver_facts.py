"""Lists the functions, calls and loops of Python files, without running them. See toolchain/code_graph.hpp.

Arguments: the files, then "--", then the signatures to look for.
"""

from __future__ import annotations

import ast
import builtins
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

CONTAINER_METHODS = {*dir(list), *dir(dict), *dir(set), *dir(str)}
CONTAINERS = (ast.List, ast.Dict, ast.Set, ast.ListComp, ast.DictComp, ast.SetComp, ast.Constant, ast.JoinedStr)
MUTATORS = {"append", "extend", "insert", "pop", "remove", "clear", "add", "update", "sort", "reverse", "setdefault"}
CHOICES = (ast.If, ast.IfExp, ast.BoolOp, ast.While, ast.For, ast.Try, ast.comprehension)

JUMPS = (ast.Return, ast.Raise, ast.Break, ast.Continue)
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


# By short name.
NAMED: dict[str, list[Scope]] = {}


def say(*fields: object) -> None:
    print(*fields, sep="\t")


def dead_parts(tree: ast.AST) -> set[ast.AST]:
    """What follows a jump, or is under a condition that is a constant."""
    dead: list[ast.AST] = []
    for node in ast.walk(tree):
        if isinstance(node, (ast.If, ast.While, ast.IfExp)) and isinstance(node.test, ast.Constant):
            never = getattr(node, "orelse" if node.test.value else "body")
            dead += never if isinstance(never, list) else [never]
        for block in (getattr(node, field, None) for field in ("body", "orelse", "finalbody")):
            if isinstance(block, list):
                dead += block[next((i + 1 for i, each in enumerate(block) if isinstance(each, JUMPS)), len(block)):]
    return {part for each in dead for part in ast.walk(each)}


def collect(node: ast.AST, scope: Scope, scopes: list[Scope], nodes: list[tuple[ast.AST, Scope]]) -> None:
    for child in ast.iter_child_nodes(node):
        name, body = getattr(child, "name", ""), child
        if isinstance(child, ast.Assign) and isinstance(child.value, ast.Lambda) and isinstance(child.targets[0], ast.Name):
            name, body = child.targets[0].id, child.value
        if isinstance(body, (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef, ast.Lambda)) and name:
            inner = Scope(body, scope.file, f"{scope.name}::{name}" if scope.name else name, scope)
            # A later definition replaces an earlier one.
            namesakes = NAMED.setdefault(name, [])
            for each in [each for each in namesakes if (each.file, each.name) == (inner.file, inner.name) and not getattr(body, "decorator_list", [])]:
                namesakes.remove(each)
                scopes.remove(each)
            namesakes.append(inner)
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


def meant_by(node: ast.AST, scope: Scope) -> list[Scope]:
    scopes = NAMED.get(node.id if isinstance(node, ast.Name) else getattr(node, "attr", ""), [])
    if isinstance(node, ast.Name):
        around: Scope | None = scope
        while around is not None:
            if found := [each for each in scopes if each.outer is around and not around.is_class]:
                return found
            if node.id in locals_of(around.node):
                return []
            around = around.outer
        return [each for each in scopes if each.name == node.id]
    if not isinstance(node, ast.Attribute):
        return []
    named = [each for each in scopes if each.outer is not None]
    owner = ast.unparse(node.value)
    if owner == "super()":
        return [each for each in named if each.outer is not scope.outer]
    own = [each for each in named if each.outer is scope.outer and owner in ("self", "cls")]
    if not own and node.attr in CONTAINER_METHODS and node.attr == scope.short_name and is_a_container(owner, scope):
        return []
    # The type of anything else is not known, so it may be any method of that name, or a function of that module.
    return own or [each for each in named if (each.outer and each.outer.is_class) or each.file.rpartition("/")[2] == owner + ".py"]


class Callees:
    """Follows a name through imports and plain assignments, to a function and the file that defines it."""

    def __init__(self, nodes: list[tuple[ast.AST, Scope]], scopes: list[Scope]) -> None:
        self.classes = {each.short_name for each in scopes if each.is_class}
        self.modules = {scope.file.rpartition("/")[2].removesuffix(".py") for _, scope in nodes}
        self.bindings: dict[tuple[ast.AST, str], list[ast.expr | str | None]] = {}
        self.fields: dict[str, list[ast.expr]] = {}
        for scope in scopes:
            self.bind(scope.outer, scope.short_name, None)
        for node, scope in nodes:
            for alias in node.names if isinstance(node, ast.Import) else []:
                top = alias.name.partition(".")[0]
                self.bind(scope, alias.asname or top, alias.name if alias.asname else top)
            for alias in node.names if isinstance(node, ast.ImportFrom) else []:
                self.bind(scope, alias.asname or alias.name, f"{getattr(node, 'module')}.{alias.name}")
            if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
                self.bind(scope, node.id, ast.Constant(None))
            if isinstance(node, ast.arg):
                self.bind(scope, node.arg, None)
            for target in node.targets if isinstance(node, ast.Assign) else []:
                if isinstance(target, ast.Name):
                    self.bind(scope, target.id, getattr(node, "value"))
                if isinstance(target, ast.Attribute):
                    self.fields.setdefault(target.attr, []).append(getattr(node, "value"))

    def bind(self, scope: Scope | None, name: str, value: ast.expr | str | None) -> None:
        if scope is not None:
            self.bindings.setdefault((scope.node, name), []).append(value)

    def values_of(self, name: str, scope: Scope | None) -> list[ast.expr | str | None]:
        while scope is not None:
            if (scope.node, name) in self.bindings:
                return self.bindings[scope.node, name]
            scope = scope.outer
            # A method does not see the names of its class.
            while scope is not None and scope.is_class:
                scope = scope.outer
        return []

    def dotted(self, node: ast.expr, scope: Scope, depth: int = 0) -> list[str]:
        """What it may be of a module or of the built-ins, by its full name."""
        if isinstance(node, ast.Attribute):
            return [f"{name}.{node.attr}" for name in self.dotted(node.value, scope, depth)]
        if not isinstance(node, ast.Name) or depth > 8:
            return []
        values = self.values_of(node.id, scope)
        if not values and is_global_in(node.id, scope):
            stars = [str(each).replace("*", node.id) for each in self.values_of("*", scope)]
            is_own = any(each.name == node.id for each in NAMED.get(node.id, []))
            return stars if stars and (is_own or not hasattr(builtins, node.id)) else [node.id]
        return [name for value in values if value is not None
                for name in ([value] if isinstance(value, str) else self.dotted(value, scope, depth + 1))]

    def owner_of_method(self, method: ast.Attribute, scope: Scope) -> str:
        own = [each for each in NAMED.get(method.attr, []) if each.outer and each.outer.is_class]
        receiver = method.value
        if not own or isinstance(receiver, CONTAINERS):
            return ""
        if method.attr not in CONTAINER_METHODS or ast.unparse(receiver) in ("self", "cls"):
            return own[0].file
        values = [*self.values_of(receiver.id, scope)] if isinstance(receiver, ast.Name) else [*self.fields.get(getattr(receiver, "attr", ""), [receiver])]
        values = [each for each in values if not (isinstance(each, ast.Constant) and each.value is None)]
        if ast.unparse(receiver) in self.classes or (values and all(isinstance(each, ast.Call) and ast.unparse(each.func) in self.classes for each in values)):
            return own[0].file
        return "" if values and all(isinstance(each, CONTAINERS) for each in values) else "?"

    def reached_by(self, call: ast.Call, scope: Scope) -> Iterator[tuple[str, str]]:
        """What it calls, and the library's functions that it hands on, as in map(abs, values)."""
        spelt = ast.unparse(call.func)
        names = self.dotted(call.func, scope)
        owners = [scope.file if name.rpartition(".")[0].rpartition(".")[2] in self.modules else "" for name in names]
        yield from zip(names, owners)
        if isinstance(call.func, ast.Attribute):
            yield spelt, min(owners) if names else self.owner_of_method(call.func, scope)
        elif not names:
            # In `sum = sum(values)`, or before that line, the name is still the built-in's.
            is_own = any(each is None or isinstance(each, ast.Lambda) or (isinstance(each, ast.Name) and meant_by(each, scope))
                         for each in self.values_of(spelt, scope))
            yield spelt, scope.file if is_own or not is_global_in(spelt, scope) or not hasattr(builtins, spelt) else ""
        for argument in [] if spelt in ("isinstance", "issubclass") else call.args + [each.value for each in call.keywords]:
            for name in self.dotted(argument, scope):
                module = name.rpartition(".")[0]
                if module.rpartition(".")[2] not in self.modules and (module or hasattr(builtins, name)):
                    yield name, ""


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
    dead: set[ast.AST] = set()
    for path in sys.argv[1:split]:
        with open(path, "rb") as file:
            module = Scope(ast.parse(file.read()), path, "", None)
        say("root", module.id)
        collect(module.node, module, scopes, nodes)
        dead |= dead_parts(module.node)
    for scope in scopes:
        if not scope.is_class:
            say("function", scope.id, scope.name, scope.file, getattr(scope.node, "lineno"), getattr(scope.node, "end_lineno"))
        if scope.outer and scope.outer.is_class and scope.short_name.startswith("__"):
            say("mentions", scope.outer.id, scope.id)
    callees = Callees(nodes, scopes)
    for node, scope in nodes:
        if type(node) in LOOPS:
            say("loop", LOOPS[type(node)], scope.file, getattr(node, "lineno"))
        for target in meant_by(node, scope):
            say("mentions", scope.id, target.id)
        if isinstance(node, ast.Call):
            for name, owner in callees.reached_by(node, scope):
                say("call", name.replace(".", "::"), scope.file, node.lineno, owner)
            for target in meant_by(node.func, scope) if node not in dead else []:
                say("calls", scope.id, target.id)
    say_declarations(nodes)
    for signature in sys.argv[split + 1:]:
        if has_signature(signature, scopes):
            say("signature", signature)


main()
