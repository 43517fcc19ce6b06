"""Asks a value's own `==` about an edited copy of it. See judge/value_edits.hpp."""

from __future__ import annotations

import copy
from typing import Any


def edited(value: Any, kind: str, text: str, path: list[str]) -> Any:
    if path and path[0].isdigit():
        items = list(value)
        items[int(path[0])] = edited(items[int(path[0])], kind, text, path[1:])
        return type(value)(items)
    if path:
        twin = copy.copy(value)
        object.__setattr__(twin, path[0], edited(getattr(value, path[0]), kind, text, path[1:]))
        return twin
    if kind == "literal":
        return text == "True" if text in ("True", "False") else int(text) if text.lstrip("-").isdigit() else float(text)
    twin = copy.copy(value) if kind == "copy" else bytes.fromhex(text).decode() if kind == "text" else object()
    # A member of an enumeration is its own copy.
    return object() if kind == "copy" and twin is value else twin


def equals_when_edited(value: Any, edits: list[str]) -> bool:
    one = other = value
    for edit in edits:
        if edit == "versus":
            one, other = other, value
            continue
        kind, text, *path = edit.split("\t")
        other = edited(other, kind, text, path)
    return bool(one == other)
