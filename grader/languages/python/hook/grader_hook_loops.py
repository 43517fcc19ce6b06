"""Proves that a `while` loop is endless though it counts as it goes. See engine/run/foresight.cpp.

All that the loop does must follow from its variables. If it then comes round with only counters changed, and nothing
reads those, it will come round for ever. It uses only modules that are built in.
"""

from __future__ import annotations

import _ast
import builtins
import marshal
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from types import FrameType
    from typing import Any

MOST_EVENTS = 400
MOST_FRAMES = 12
MOST_PARTS = 200
IS_A_FUNCTION = 1
MOST_BYTES = 20_000
PLAIN_NODES = """Assign AugAssign If While For Pass Continue Break Return Expr Global BoolOp BinOp UnaryOp Compare IfExp Call
keyword Constant Name Attribute Subscript Slice Tuple List JoinedStr FormattedValue Load Store And Or Not USub UAdd Add Sub Mult Div
FloorDiv Mod Pow Eq NotEq Lt LtE Gt GtE In NotIn""".split()
PLAIN_METHODS = "strip lstrip rstrip lower upper title split replace startswith endswith isdigit isalpha isnumeric get".split()
PLAIN_BUILTINS = [getattr(builtins, name) for name in "int float str bool len abs round min max sum range".split()]
STATEMENTS: dict[str, list[Any]] = {}


class Unproved(Exception):
    pass


def nodes_in(node: Any) -> Iterator[Any]:
    if isinstance(node, _ast.AST):
        yield node
    for part in node if isinstance(node, list) else [getattr(node, name, None) for name in getattr(node, "_fields", ())]:
        yield from nodes_in(part)


def statements_of(file: str) -> list[Any]:
    """Its loops and functions."""
    if file not in STATEMENTS:
        with open(file, "rb") as source:
            text = source.read()
        tree = compile(text if len(text) < MOST_BYTES else "", file, "exec", _ast.PyCF_ONLY_AST, dont_inherit=True)
        STATEMENTS[file] = [each for each in nodes_in(tree) if isinstance(each, (_ast.While, _ast.FunctionDef))]
    return STATEMENTS[file]


def names_in(code: Any) -> list[str]:
    """One for each mention, of code that can only compute and assign."""
    for node in nodes_in(code):
        is_a_part = isinstance(node, (_ast.Attribute, _ast.Subscript))
        if (type(node).__name__ not in PLAIN_NODES or (is_a_part and not isinstance(node.ctx, _ast.Load))
                or (isinstance(node, _ast.Attribute) and node.attr not in PLAIN_METHODS)
                or (isinstance(node, _ast.Name) and node.id.startswith("__"))):
            raise Unproved
    return [node.id for node in nodes_in(code) if isinstance(node, _ast.Name)]


def plain(value: Any) -> Any:
    """Only a little of Python's own data will do, so that looking at it costs no time."""
    parts = [value]
    for part in parts:
        if type(part) in (list, tuple, dict) and len(parts) + len(part) < MOST_PARTS:
            parts += [*part, *part.values()] if type(part) is dict else part
        elif type(part) not in (int, float, bool, str, type(None), type(...)) or sys.getsizeof(part) > MOST_BYTES:
            raise Unproved
    return value


def counted_by(node: Any) -> list[str]:
    """The counter's mentions in `n += step` or `n = n + step`."""
    if isinstance(node, _ast.AugAssign) and isinstance(node.op, (_ast.Add, _ast.Sub)):
        return names_in(node.target)
    if isinstance(node, _ast.Assign) and isinstance(node.value, _ast.BinOp) and isinstance(node.value.op, (_ast.Add, _ast.Sub)):
        sides = [*node.targets, node.value.left]
        if len(sides) == 2 and all(isinstance(each, _ast.Name) for each in sides) and len(set(names_in(sides))) == 1:
            return names_in(sides)
    return []


def own_variables_of(frame: FrameType) -> dict[str, Any]:
    """Before Python 3.13 a traced function keeps a copy of them, so none may be a thing that acts as it dies."""
    if frame.f_code.co_name == "<module>":
        return {}
    if not frame.f_code.co_flags & IS_A_FUNCTION or {"locals", "vars", "eval", "exec"} & set(frame.f_code.co_names):
        raise Unproved
    copy = frame.f_locals
    variables = dict(copy)
    if type(copy) is dict:
        copy.clear()
    plain(list(variables.values()))
    return variables


class Loop:
    def __init__(self, node: Any, frame: FrameType) -> None:
        self.first, self.last = node.lineno, node.body[-1].end_lineno
        if node.test.end_lineno != self.first or node.body[0].lineno == self.first:
            raise Unproved
        self.names = names_in([node.test, node.body])
        counts = [name for each in nodes_in(node.body) for name in counted_by(each)]
        self.counters = sorted(name for name in set(counts) if counts.count(name) == self.names.count(name))
        self.frame = frame
        self.before: object = None
        self.state_with(own_variables_of(frame))

    def describe(self, value: Any, functions: list[Any]) -> object:
        """As marshal can write it, which keeps apart values that are merely equal."""
        if any(value is each for each in PLAIN_BUILTINS + functions):
            return id(value)
        if type(value) is not type(statements_of):
            return [plain(value)]
        code = value.__code__
        [node] = [each for each in statements_of(code.co_filename) if isinstance(each, _ast.FunctionDef)
                  and (each.lineno, each.name) == (code.co_firstlineno, code.co_name)]
        names = sorted(set(names_in(node.body)) - set(code.co_varnames))
        if value.__closure__ or set(names) & set(self.counters):
            raise Unproved
        scope = {**vars(builtins), **value.__globals__}
        return id(value), plain((value.__defaults__, value.__kwdefaults__)), [self.describe(scope.get(name, ...), [value, *functions]) for name in names]

    def has_come_round(self) -> bool:
        before, self.before = self.before, self.state_with(self.frame.f_locals)
        return before == self.before

    def state_with(self, variables: dict[str, Any]) -> object:
        scope = {**self.frame.f_builtins, **self.frame.f_globals, **variables}
        kinds = [type(scope[name]) for name in self.counters]
        if not set(kinds) <= {int, float}:
            raise Unproved
        others = [self.describe(scope.get(name, ...), []) for name in sorted(set(self.names) - set(self.counters))]
        return self.frame.f_lasti, kinds, marshal.dumps(others)


class Watch:
    """Follows some loops for a few lines, since tracing slows the program."""

    def __init__(self, loops: list[Loop]) -> None:
        self.loops = loops
        self.events = 0

    def on_event(self, frame: FrameType, event: str, argument: object) -> Any:
        self.events += 1
        for loop in [each for each in self.loops if each.frame is frame]:
            try:
                if event != "line" or not loop.first <= frame.f_lineno <= loop.last:
                    raise Unproved
                is_endless = frame.f_lineno == loop.first and loop.has_come_round()
            except Exception:
                self.loops.remove(loop)
                continue
            while is_endless:
                pass
        if self.events > MOST_EVENTS:
            self.loops.clear()
        if not self.loops:
            sys.settrace(None)
        return self.on_event if self.loops else None


def loops_around(frame: FrameType) -> Iterator[Loop]:
    file = frame.f_code.co_filename
    for node in statements_of(file) if file.startswith(sys.path[0]) and "grader_" not in file else ():
        try:
            if isinstance(node, _ast.While) and node.lineno <= frame.f_lineno <= (node.end_lineno or 0):
                yield Loop(node, frame)
        except Unproved:
            continue


def watch(frame: FrameType | None) -> None:
    frames: list[FrameType] = []
    while frame is not None and len(frames) < MOST_FRAMES:
        frames.append(frame)
        frame = frame.f_back
    if frame is not None or sys.gettrace() is not None:
        return
    loops = [loop for each in frames for loop in loops_around(each)]
    if not loops:
        return
    follow = Watch(loops).on_event
    for each in frames[: frames.index(loops[-1].frame) + 1]:
        each.f_trace = follow
    sys.settrace(follow)
