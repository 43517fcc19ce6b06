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

MOST_LINES = 60
MOST_FRAMES = 8
MOST_PARTS = 200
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
                or (isinstance(node, _ast.Attribute) and node.attr not in PLAIN_METHODS)):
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
        scope = {**self.frame.f_builtins, **self.frame.f_globals, **self.frame.f_locals}
        kinds = [type(scope[name]) for name in self.counters]
        if not set(kinds) <= {int, float}:
            raise Unproved
        others = [self.describe(scope.get(name, ...), []) for name in sorted(set(self.names) - set(self.counters))]
        before, self.before = self.before, (self.frame.f_lasti, kinds, marshal.dumps(others))
        return before == self.before


class Watch:
    """Follows the frames that were in a loop, for a few lines."""

    def __init__(self, loops: list[Loop]) -> None:
        self.loops = loops
        self.lines = 0

    def on_line(self, frame: FrameType, event: str, argument: object) -> Any:
        self.lines += 1
        for loop in [each for each in self.loops if each.frame is frame]:
            try:
                if event != "line" or not loop.first <= frame.f_lineno <= loop.last or self.lines > MOST_LINES:
                    raise Unproved
                is_endless = frame.f_lineno == loop.first and loop.has_come_round()
            except Exception:
                self.loops.remove(loop)
                continue
            while is_endless:
                pass
        if not self.loops:
            sys.settrace(None)
        return self.on_line if self.loops else None


def watch(frame: FrameType | None) -> None:
    loops = []
    for _ in range(MOST_FRAMES if sys.gettrace() is None else 0):
        if frame is None:
            break
        is_own = frame.f_code.co_filename.startswith(sys.path[0]) and "grader_" not in frame.f_code.co_filename
        for node in statements_of(frame.f_code.co_filename) if is_own else ():
            try:
                if isinstance(node, _ast.While) and node.lineno <= frame.f_lineno <= (node.end_lineno or 0):
                    loops.append(Loop(node, frame))
            except Unproved:
                continue
        frame = frame.f_back
    follow = Watch(loops).on_line
    for loop in loops:
        loop.frame.f_trace = follow
        sys.settrace(lambda *call: None)
