"""Where the Python that marks the work, which is older and has more modules, differs from the one in a browser."""

from __future__ import annotations

import ast
import builtins
import importlib.util
import io
import os
import re
import sys
import tokenize
from typing import Any, Callable, Iterable, Iterator

# They can be imported here, but do not work.
CRIPPLED = {"asyncio", "concurrent", "ctypes", "curses", "multiprocessing", "select", "signal", "socket", "subprocess", "termios",
            "threading", "tkinter", "tty", "turtle"}
# The messages of everyday exceptions that have changed since Python 3.11.
REWORDED = re.compile(r"division by zero|zero to a negative|expected a (nonnegative|positive|number in)|list\.index\(x\)|"
                      r"m(ax|in)\(\) iterable|cannot use '|too many values.*got")
own_sum, own_print = builtins.sum, builtins.print


def release() -> tuple[int, int]:
    major, minor = (os.environ.get("GRADER_PYTHON") or "3.11").split(".")
    return int(major), int(minor)


def sum(iterable: Iterable[Any], /, start: Any = 0) -> Any:
    """Without the allowance for rounding that came with Python 3.12."""
    if isinstance(iterable, range) or isinstance(start, (str, bytes)):
        return own_sum(iterable, start)
    for item in iterable:
        start = start + item
    return start


def imitate() -> None:
    if release() < (3, 12):
        sum.__module__ = "builtins"
        setattr(builtins, "sum", sum)


def watch_for_reworded_messages(folder: str, on_one: Callable[[], None]) -> None:
    def print(*values: object, **options: Any) -> None:
        error = sys.exc_info()[1]
        message = error.args[0] if error is not None and error.args else None
        if isinstance(message, str) and REWORDED.match(message) and any(
                each is error or (isinstance(each, str) and message in each) for each in values):
            on_one()
        own_print(*values, **options)

    def names_an_exception(name: str) -> bool:
        with open(os.path.join(folder, name), "rb") as file:
            return re.search(rb"except\b.*\bas\b", file.read()) is not None

    own = (name for name in os.listdir(folder) if name.endswith(".py") and not name.startswith("grader_"))
    if release() < (3, 14) and any(map(names_an_exception, own)):
        print.__module__ = "builtins"
        setattr(builtins, "print", print)


def newer_f_string(source: bytes) -> int | None:
    """The line of one whose braces hold its own quote, a backslash, a comment or a new line."""
    around: list[tokenize.TokenInfo] = []
    for token in tokenize.tokenize(io.BytesIO(source).readline):
        kind = tokenize.tok_name[token.type]
        if kind == "FSTRING_END":
            around.pop()
        for outer in around[:-1] if kind == "FSTRING_MIDDLE" else around:
            quote = outer.string.lstrip("fFrR")
            if quote in token.string or "\\" in token.string or kind == "COMMENT" or (kind == "NL" and len(quote) == 1):
                return token.start[0]
        if kind == "FSTRING_START":
            around.append(token)
    return None


def early_annotation(tree: ast.Module) -> ast.Name | None:
    """A name in an annotation that is not yet defined there. Only since Python 3.14 is that put off."""
    defined = dict.fromkeys(dir(builtins), 0)
    annotations: list[ast.expr | None] = []
    for node in ast.walk(tree):
        if isinstance(node, ast.alias) and node.name in ("*", "annotations"):
            return None
        name = ((node.asname or node.name).partition(".")[0] if isinstance(node, ast.alias)
                else node.name if isinstance(node, (ast.ClassDef, ast.FunctionDef))
                else node.id if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store) else "")
        end = getattr(node, "end_lineno", 0)
        defined[name] = min(defined.get(name, end), end)
        if isinstance(node, (ast.arg, ast.FunctionDef)):
            annotations.append(node.annotation if isinstance(node, ast.arg) else node.returns)
        if isinstance(node, (ast.Module, ast.ClassDef)):
            annotations += [each.annotation for each in node.body if isinstance(each, ast.AnnAssign)]
    names = (node for each in annotations if each for node in ast.walk(each) if isinstance(node, ast.Name))
    return next((each for each in names if defined.get(each.id, each.lineno) >= each.lineno), None)


def imported_by(tree: ast.Module) -> Iterator[str]:
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (each.name.partition(".")[0] for each in node.names)
        if isinstance(node, ast.ImportFrom) and node.module and node.level == 0:
            yield node.module.partition(".")[0]


def doubts_about(files: list[str]) -> Iterator[tuple[str, str]]:
    """Each as a kind of grader/report/browser_doubts.cpp, and a detail."""
    own = {part.removesuffix(".py") for name in files for part in name.split("/")} | {"grader_player"}
    for name in (each for each in files if not each.startswith("grader_")):
        with open(name, "rb") as file:
            source = file.read()
        try:
            tree = ast.parse(source)
        except (SyntaxError, ValueError):
            continue
        try:
            ast.parse(source, feature_version=release())
        except SyntaxError as error:
            yield "newer", f"what is at {name}:{error.lineno}"
        if release() < (3, 12) and (line := newer_f_string(source)):
            yield "newer", f"the f-string at {name}:{line}; between its braces use the other kind of quote, and no backslash"
        if release() < (3, 14) and (early := early_annotation(tree)):
            yield "newer", f"the annotation at {name}:{early.lineno}, where {early.id} is not yet defined"
        for module in imported_by(tree):
            if module not in own and (module in CRIPPLED or importlib.util.find_spec(module) is None):
                yield "absent", f"the module {module}"
