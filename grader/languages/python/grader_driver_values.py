"""Writes any Python value as a literal. See model/value.hpp."""

from __future__ import annotations

from typing import Any

ESCAPES = {"\n": "\\n", "\t": "\\t", '"': '\\"', "\\": "\\\\"}
DEEPEST_FIELD = 150


def quoted(text: str) -> str:
    return '"' + "".join(ESCAPES.get(c, c if c >= " " else f"\\x{ord(c):02x}") for c in text) + '"'


def own_text(value: object) -> str:
    text = str(value)
    return "" if " at 0x" in text else text


class Writer:
    """What is shown has no types and no fields, and few digits, since right programs differ in the last."""

    def __init__(self, is_shown: bool) -> None:
        self.is_shown = is_shown
        self.open: list[object] = []
        self.objects_left = 100_000

    def typed(self, name: str, literal: str) -> str:
        return literal if self.is_shown else f"@py.{name} {literal}"

    def result(self, value: object) -> str:
        return self.typed("int", self.literal(value)) if type(value) is int else self.literal(value)

    def items(self, values: Any) -> str:
        return ", ".join(map(self.literal, values))

    def literal(self, value: Any) -> str:
        kind = type(value).__name__
        if value is None or isinstance(value, bool):
            return repr(value)
        if isinstance(value, int):
            return repr(int(value))
        if isinstance(value, float):
            return repr(float(f"{value:.10g}" if self.is_shown else value) + 0.0)
        if isinstance(value, str):
            return self.typed("str", quoted(value))
        if isinstance(value, dict):
            return self.typed("dict", "{" + ", ".join(sorted(self.literal(k) + ": " + self.literal(v) for k, v in value.items())) + "}")
        if isinstance(value, (set, frozenset)):
            return self.typed("set", "{" + ", ".join(sorted(map(self.literal, value), key=lambda text: (len(text), text))) + "}")
        if isinstance(value, tuple):
            return self.typed("tuple", f"({self.items(value)})")
        if hasattr(type(value), "tolist"):
            return self.literal(value.tolist())
        if isinstance(value, (list, range)) or hasattr(type(value), "__next__") or kind.startswith(("dict_", "deque")):
            name = "list" if isinstance(value, list) else "iterator" if hasattr(value, "__next__") else kind
            return self.typed(name, f"[{self.items(value)}]")
        return self.object_literal(value)

    def object_literal(self, value: Any) -> str:
        kind = type(value)
        if self.is_shown:
            return f"<{quoted(own_text(value))}>" if own_text(value) else "?"
        if kind.__module__ in ("fractions", "decimal") and (value != value or abs(value) < 1e300):
            return f'@py.number <{quoted(str(value))} {{"value": {float(value)!r}}}>'
        is_data = hasattr(kind, "__dataclass_fields__") or kind.__name__ in ("complex", "SimpleNamespace")
        try:
            text = own_text(value)
        except Exception:
            if not is_data and self.open == []:
                raise
            text = ""
        fields = self.fields_of(value)
        if not text and not fields:
            return "?"
        return self.typed(kind.__name__, f"<{'=' if is_data else ''}{quoted(text)} {{{fields}}}>")

    def fields_of(self, value: Any) -> str:
        self.objects_left -= 1
        if len(self.open) > DEEPEST_FIELD or self.objects_left < 0 or callable(value):
            return ""
        for steps, each in enumerate(reversed(self.open)):
            if each is value:
                return f'"steps back": {steps + 1}'
        if hasattr(value, "__dataclass_fields__"):
            names = [name for name, field in value.__dataclass_fields__.items() if field.compare]
        else:
            names = ["real", "imag"] if isinstance(value, complex) else [*getattr(value, "__dict__", ()), *getattr(value, "__slots__", ())]
        self.open.append(value)
        # Reading an iterator would use it up, and it may have no end.
        parts = {name: getattr(value, name, None) for name in names if not name.startswith("__")}
        fields = [f"{quoted(name)}: {'?' if hasattr(part, '__next__') else self.literal(part)}" for name, part in parts.items()]
        self.open.pop()
        return ", ".join(fields)
