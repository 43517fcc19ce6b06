"""Records the program's steps. See examine/snapshots.hpp.

No method of the program's own is called to show a value, since that could change what it does.
"""

from __future__ import annotations

import _ast
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from types import FrameType
    from typing import Any

MOST_ITEMS = 20
MOST_LETTERS = 60
ENOUGH = 140
MOST_IN_SIGHT = 24
IS_A_FUNCTION = 1
CAN_PAUSE = 0x2A0
IS_A_HEAP_TYPE = 1 << 9
BRACKETS: dict[Any, str] = {list: "[]", tuple: "()", set: "{}", frozenset: "{}", dict: "{}"}


def joined(parts: Iterable[tuple[str, object]], room: int) -> str:
    text = ""
    for index, (label, value) in enumerate(parts):
        text += ", " if index else ""
        if index == MOST_ITEMS or len(text) > room:
            return text + "..."
        text += label + (show(value, min(room - len(text), room * 2 // 3) - 4) or f"<{type(value).__name__}>")
    return text


def show(value: Any, room: int) -> str:
    """Empty for what is not data, such as a function or an open file."""
    kind = type(value)
    if kind is int and value.bit_length() > 4 * MOST_LETTERS:
        return "(a huge number)"
    if kind in (int, float, bool, complex, range, type(None)):
        return repr(value)
    if kind in (str, bytes):
        return repr(value[:MOST_LETTERS]) + ("..." if len(value) > MOST_LETTERS else "")
    is_own = kind.__module__ == "__main__" or place_of(getattr(sys.modules.get(kind.__module__), "__file__", None) or "")
    if not is_own and kind.__module__ in ("numpy", "decimal", "fractions", "datetime") and not callable(value) and getattr(value, "dtype", "") != "O":
        return " ".join(repr(value).split())[:ENOUGH]
    for base, brackets in BRACKETS.items():
        if issubclass(kind, base):
            items = ((show(key, room // 2) + ": ", item) for key, item in dict.items(value)) if base is dict else (("", item) for item in base.__iter__(value))
            inside = joined(items, room) + ("," if base is tuple and base.__len__(value) == 1 else "")
            return brackets[0] + inside + brackets[1] if inside or base not in (set, frozenset) else "set()"
    if kind.__name__ == "deque" and kind.__module__ == "collections":
        return f"deque([{joined((('', item) for item in value), room)}])"
    if kind.__flags__ & IS_A_HEAP_TYPE and kind.__dictoffset__ and not issubclass(kind, type) and is_own:
        fields = object.__getattribute__(value, "__dict__")
        return f"{kind.__name__}({joined(((f'{name}=', item) for name, item in fields.items()), room)})"
    return ""


def place_of(path: str) -> str:
    if path not in PLACES:
        PLACES[path] = WATCHED.get(os.path.normpath(os.path.join(HERE, path)), "")
    return PLACES[path]


def variables_of(frame: FrameType) -> list[object]:
    names = dict(frame.f_locals)
    for name in frame.f_code.co_names:
        if name in frame.f_globals and name not in frame.f_code.co_varnames:
            names.setdefault(name, frame.f_globals[name])
    fields: list[object] = []
    for name, value in names.items():
        text = "" if name.startswith(("__", "grader_", "@")) or len(fields) == 3 * MOST_IN_SIGHT else show(value, ENOUGH)
        fields += [name, text, len(value) if type(value) in (str, list, tuple) else -1] if text else []
    return fields


def says_what_it_gives(frame: FrameType) -> bool:
    """Whether the line is part of a `return`. The compiled code does not tell that from the end of a function."""
    code = frame.f_code
    if code.co_name in ("<module>", "__init__") or code.co_flags & CAN_PAUSE:
        return True
    if code.co_filename not in RETURNS:
        with open(os.path.join(HERE, code.co_filename), "rb") as file:
            nodes: list[Any] = [compile(file.read(), "", "exec", _ast.PyCF_ONLY_AST)]
        for node in nodes:
            nodes += [each for part in ("body", "orelse", "handlers", "finalbody", "cases") for each in getattr(node, part, ())]
        RETURNS[code.co_filename] = [each for each in nodes if isinstance(each, _ast.Return)]
    return any(each.lineno <= frame.f_lineno <= each.end_lineno for each in RETURNS[code.co_filename])


class Recorder:
    def __init__(self, bounds: list[int]) -> None:
        self.bounds = bounds
        self.steps = 0
        self.depth = 0
        self.is_entry = False

    def on_call(self, frame: FrameType, event: str, argument: object) -> Any:
        code = frame.f_code
        is_a_body = code.co_name == "<module>" or (code.co_flags & IS_A_FUNCTION and not code.co_name.startswith("<"))
        if not is_a_body or not place_of(code.co_filename):
            return None
        self.depth += 1
        self.is_entry = True
        return self.on_line

    def on_line(self, frame: FrameType, event: str, argument: object) -> Any:
        first, second, third, fourth, most = self.bounds
        if self.steps == most:
            os._exit(1)
        fields: list[object] = [self.depth]
        self.depth -= event == "return"
        if first <= self.steps < second or third <= self.steps < fourth:
            marks = {"return": "r", "exception": "x"}.get(event, "e" if self.is_entry else "")
            marks += "n" if event == "return" and argument is None and not says_what_it_gives(frame) else ""
            fields += [place_of(frame.f_code.co_filename), frame.f_lineno, frame.f_lasti, marks, frame.f_code.co_name, *variables_of(frame)]
        self.steps += 1
        self.is_entry = False
        if sys.__stdout__ is not None and not sys.__stdout__.closed:
            sys.__stdout__.flush()
        os.write(1, ("\x1e" + "\t".join(map(str, fields)) + "\x1f").encode("utf-8", "replace"))
        return self.on_line


HERE = os.getcwd()
FOLDER, *NAMES = os.environ.pop("GRADER_WATCHED").split("\n")
# Tests have the program in the folder that they run in.
WATCHED = {os.path.join(folder, laid_out): own for laid_out, own in zip(NAMES[::2], NAMES[1::2]) for folder in (FOLDER, HERE)}
PLACES: dict[str, str] = {}
RETURNS: dict[str, list[Any]] = {}


def start(bounds: str) -> None:
    sys.settrace(Recorder([int(each) for each in bounds.split()]).on_call)
