"""Runs tests through pytest."""

from __future__ import annotations

import functools
import importlib
import os
from pathlib import Path
from typing import Any

import grader_tests as grader

pytest: Any = importlib.import_module("pytest")
rewrite: Any = importlib.import_module("_pytest.assertion.rewrite")
OPTIONS = "-qq -s --tb=native --no-summary --rootdir=. --maxfail=0 --continue-on-collection-errors -p no:cacheprovider -p no:faulthandler"


def open_the_tests() -> list[str]:
    grader.open_the_project()
    files = [path for path in grader.TREES if os.path.basename(path) not in ("conftest.py", "__init__.py") and path + "::" not in grader.PASSED_OVER]
    if not files:
        grader.finish()
    return ["./" + each for each in files]


class HeadStart:
    """Lets a server set pytest up and compile the tests, once for all students."""

    @pytest.hookimpl(tryfirst=True)  # type: ignore[misc]
    def pytest_collection(self, session: Any) -> None:
        if hasattr(rewrite, "_rewrite_test"):
            rewrite._rewrite_test = functools.lru_cache(None)(rewrite._rewrite_test)
            for each in grader.KNOWN_TESTS:
                rewrite._rewrite_test(Path(grader.HERE, each), session.config)
        session.config.args = open_the_tests()


class Plugin:
    def pytest_collectstart(self, collector: Any) -> None:
        if isinstance(collector, pytest.Module) and collector.nodeid.endswith(".py"):
            grader.tell("enter", collector.nodeid + "::")

    def pytest_collection_modifyitems(self, items: list[Any]) -> None:
        for item in items:
            grader.describe(item.nodeid, getattr(item, "obj", None))
        items[:] = [item for item in items if item.nodeid not in grader.PASSED_OVER]

    def pytest_runtest_logstart(self, nodeid: str) -> None:
        grader.start(nodeid)

    def pytest_runtest_logfinish(self, nodeid: str) -> None:
        grader.end(nodeid)

    def pytest_runtest_makereport(self, item: Any, call: Any) -> None:
        is_as_marked = item.get_closest_marker("xfail") is not None
        if call.excinfo is not None and not is_as_marked and call.excinfo.errisinstance(pytest.FixtureLookupError):
            grader.report(item.nodeid, LookupError(f"pytest has no fixture for the parameter {call.excinfo.value.argname}"), False)
        elif call.excinfo is not None and not is_as_marked and not call.excinfo.errisinstance(pytest.skip.Exception):
            grader.report(item.nodeid, call.excinfo.value, call.excinfo.errisinstance((AssertionError, pytest.fail.Exception)))

    def pytest_runtest_logreport(self, report: Any) -> None:
        if report.skipped or hasattr(report, "wasxfail"):
            grader.tell("skip", report.nodeid, "", "")
        elif report.failed:
            grader.tell("fail", report.nodeid, "", report.longreprtext.strip().rpartition("\n")[2])

    def pytest_exception_interact(self, node: Any, call: Any) -> None:
        if isinstance(node, pytest.Collector):
            error = call.excinfo.value
            is_wrapped = isinstance(error, pytest.Collector.CollectError) and error.__cause__ is not None
            grader.report(node.nodeid + "::", error.__cause__ if is_wrapped else error, False, "all-")


def run() -> None:
    # pytest reads these as it sets itself up, and they may import the program.
    has_settings = any(each.name == "conftest.py" or each.suffix in (".ini", ".cfg", ".toml") for each in Path().rglob("*"))
    if has_settings or not grader.KNOWN_TESTS:
        status = pytest.main(OPTIONS.split() + open_the_tests(), plugins=[Plugin()])
    else:
        status = pytest.main(OPTIONS.split(), plugins=[Plugin(), HeadStart()])
    if status not in (0, 1, 5):
        raise SystemExit(int(status))
    grader.finish()


run()
