"""Runs examples through doctest: those of the instructor's file, with the names of the student's."""

from __future__ import annotations

import ast
import doctest
import os
import sys
from collections.abc import Iterator
from typing import Any

import grader_tests as grader

FOLDER = ".grader-examples"


class Runner(doctest.DocTestRunner):
    def report_failure(self, out: Any, test: doctest.DocTest, example: doctest.Example, got: str) -> None:
        message = f"{example.source.strip()} gave {got.strip() or 'nothing'}, but should give {example.want.strip() or 'nothing'}"
        grader.tell("fail", test.name, "", message, test.filename, (test.lineno or 0) + example.lineno + 1)

    def report_unexpected_exception(self, out: Any, test: doctest.DocTest, example: doctest.Example, exc_info: Any) -> None:
        grader.report(test.name, exc_info[1], False)


def docstrings_in(node: Any, name: str) -> Iterator[tuple[str, str, int, int]]:
    text = ast.get_docstring(node, clean=False)
    if text:
        yield name, text, node.body[0].lineno, node.body[0].end_lineno
    for each in node.body:
        if isinstance(each, (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)):
            yield from docstrings_in(each, f"{name}.{each.name}")


def listed_in(path: str, text: str) -> list[tuple[str, str, int, int]]:
    """Once they are listed, the docstrings are all that is left of the file."""
    places = [place.split("\t") for kind, place in grader.FILES if kind == "examples"]
    parts = [(name, "\n".join(text.split("\n")[int(first) - 1 : int(last)]).strip(), int(first), int(last)) for file, name, first, last in places if file == path]
    return [(name, ast.literal_eval(f"({part}\n)"), first, last) for name, part, first, last in parts if part]


def run_file(path: str) -> None:
    name = os.path.splitext(os.path.basename(path))[0]
    with open(os.path.join(FOLDER, path), encoding="utf-8-sig", errors="replace") as file:
        text = file.read()
    is_source = path.endswith(".py")
    parts = list(listed_in(path, text) or docstrings_in(ast.parse(text), name)) if is_source else [(os.path.basename(path), text, 1, text.count("\n") + 1)]
    tests = [(doctest.DocTestParser().get_doctest(part, {}, title, path, first - 1), first, last) for title, part, first, last in parts]
    tests = [each for each in tests if each[0].examples]
    for test, first, last in tests:
        grader.tell("about", test.name, path, first, last)
    if not tests or name + "." in grader.PASSED_OVER:
        return
    grader.tell("enter", name + ".")
    names: dict[str, object] = {"__name__": "__main__"}
    try:
        own = [each for each in grader.PROGRAM if os.path.basename(each) == os.path.basename(path)] or grader.PROGRAM[:1]
        names = vars(grader.load(own[0])) if is_source else names
    except BaseException as error:
        return grader.report(name + ".", error, False, "all-")
    for test, _, _ in tests:
        if test.name not in grader.PASSED_OVER:
            test.globs = dict(names)
            grader.start(test.name)
            Runner(verbose=False).run(test, out=sys.stderr.write)
            grader.end(test.name)


def run() -> None:
    grader.open_the_project()
    for folder, _, names in sorted(os.walk(FOLDER)):
        for name in sorted(names):
            run_file(os.path.relpath(os.path.join(folder, name), FOLDER))
    grader.finish()


run()
