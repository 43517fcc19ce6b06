"""Lists where constants get their values, in the files of this folder. See toolchain/code_graph.hpp.

Arguments: the names to look for.
"""

from __future__ import annotations

import ast
import os
import sys
from collections.abc import Iterator


def pairs(target: ast.expr, value: ast.expr) -> Iterator[tuple[str, ast.expr]]:
    if isinstance(target, ast.Name):
        yield target.id, value
    if isinstance(target, (ast.Tuple, ast.List)) and isinstance(value, (ast.Tuple, ast.List)) and len(target.elts) == len(value.elts):
        for each, part in zip(target.elts, value.elts):
            yield from pairs(each, part)


def assignments(node: ast.AST) -> Iterator[tuple[str, ast.expr]]:
    """Outside any function."""
    if isinstance(node, ast.Assign) and len(node.targets) == 1:
        yield from pairs(node.targets[0], node.value)
    if isinstance(node, ast.AnnAssign) and node.value is not None:
        yield from pairs(node.target, node.value)
    for child in ast.iter_child_nodes(node):
        if not isinstance(child, (ast.FunctionDef, ast.AsyncFunctionDef, ast.expr)):
            yield from assignments(child)


def say_constants(path: str) -> None:
    with open(path, "rb") as file:
        source = file.read()
    starts = [0, 0]
    for line in source.split(b"\n"):
        starts.append(starts[-1] + len(line) + 1)
    try:
        tree = ast.parse(source.decode(errors="replace"))
    except (SyntaxError, ValueError):
        return
    for name, value in assignments(tree):
        if name in sys.argv[1:]:
            end = starts[value.end_lineno or 0] + (value.end_col_offset or 0)
            print("constant", name, path, starts[value.lineno] + value.col_offset, end, sep="\t")


for each in os.listdir():
    if each[0].isdigit():
        say_constants(each)
