"""Runs tests through pytest."""

from __future__ import annotations

import importlib
import os
from typing import Any

import grader_tests as grader

pytest: Any = importlib.import_module("pytest")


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
    grader.open_the_project()
    files = [path for path in grader.TREES if os.path.basename(path) not in ("conftest.py", "__init__.py") and path + "::" not in grader.PASSED_OVER]
    options = "-qq -s --tb=native --no-summary --rootdir=. --maxfail=0 --continue-on-collection-errors -p no:cacheprovider -p no:faulthandler"
    status = pytest.main(options.split() + ["./" + each for each in files], plugins=[Plugin()]) if files else 0
    if status not in (0, 1, 5):
        raise SystemExit(int(status))
    grader.finish()


run()
