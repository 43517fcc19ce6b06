"""Runs tests through unittest."""

from __future__ import annotations

import sys
import unittest
from collections.abc import Iterator
from typing import Any

import grader_tests as grader


def method_of(test: Any) -> Any:
    return getattr(test, getattr(test, "_testMethodName", ""), None)


def prefix_of(fixture: Any) -> str:
    """What happens to a whole class or module is called "setUpClass (module.Class)"."""
    return str(fixture.id()).partition("(")[2][:-1] + "."


def tests_in(suite: Any) -> Iterator[unittest.TestCase]:
    for each in suite:
        yield from tests_in(each) if isinstance(each, unittest.TestSuite) else [each]


class Kept:
    """A real stream that also has `getvalue`, for tests that are written for `unittest --buffer`."""

    def __init__(self, stream: Any) -> None:
        self.stream = stream
        self.texts: list[str] = []

    def write(self, text: str) -> Any:
        size = self.stream.write(text)
        self.texts.append(text)
        return size

    def getvalue(self) -> str:
        return "".join(self.texts)

    def __getattr__(self, name: str) -> Any:
        return getattr(self.stream, name)


KEPT: Any = Kept(sys.stdout), Kept(sys.stderr)
sys.stdout, sys.stderr = KEPT


class Result(unittest.TestResult):
    def startTest(self, test: unittest.TestCase) -> None:
        for each in KEPT:
            each.texts.clear()
        grader.start(test.id())

    def stopTest(self, test: unittest.TestCase) -> None:
        score, weight = (getattr(method_of(test), f"__{mark}__", None) for mark in ("score", "weight"))
        grader.end(test.id(), score / weight if score is not None and weight else None)

    def addError(self, test: Any, err: Any) -> None:
        if isinstance(test, unittest.TestCase):
            return grader.report(test.id(), err[1], issubclass(err[0], test.failureException))
        grader.report(prefix_of(test), err[1], False, "all-")

    addFailure = addError

    def addSubTest(self, test: unittest.TestCase, subtest: unittest.TestCase, err: Any) -> None:
        if err is not None:
            self.addError(test, err)

    def addSkip(self, test: Any, reason: str) -> None:
        if isinstance(test, unittest.TestCase):
            grader.tell("skip", getattr(test, "test_case", test).id(), "", reason)
        else:
            grader.tell("all-skip", prefix_of(test), "", reason)

    def addExpectedFailure(self, test: unittest.TestCase, err: Any) -> None:
        self.addSkip(test, "it is expected to fail")

    def addUnexpectedSuccess(self, test: unittest.TestCase) -> None:
        self.addSkip(test, "it is expected to fail")


def run() -> None:
    grader.open_the_project()
    tests: list[unittest.TestCase] = []
    for path in grader.TREES:
        prefix = grader.module_name(path) + "."
        if prefix in grader.PASSED_OVER or path.endswith("__init__.py"):
            continue
        grader.tell("enter", prefix)
        try:
            tests += tests_in(unittest.TestLoader().loadTestsFromModule(grader.load(path)))
        except BaseException as error:
            grader.report(prefix, error, False, "all-")
    # A class that one file imports from another is found in both.
    tests = list({test.id(): test for test in tests}.values())
    for test in tests:
        grader.describe(test.id(), method_of(test))
    unittest.TestSuite(test for test in tests if test.id() not in grader.PASSED_OVER).run(Result())
    grader.finish()


run()
