"""Stands in for Gradescope's helpers where they are not installed, so that tests which use them need no edit."""

from __future__ import annotations

import functools
import os
import sys
from collections.abc import Callable
from types import ModuleType
from typing import Any


def marking(mark: str, *default: object) -> Callable[..., Any]:
    def with_value(*values: object) -> Callable[[Any], Any]:
        def decorate(test: Any) -> Any:
            setattr(test, f"__{mark}__", values if mark == "tags" else (values + default)[0])
            return test

        return decorate

    return with_value


def given_a_setter(mark: str, keyword: str, result: str) -> Callable[..., Any]:
    def with_value(value: object, *rest: object, **more: object) -> Callable[[Any], Any]:
        def decorate(test: Any) -> Any:
            @functools.wraps(test)
            def call(*arguments: object) -> object:
                return test(*arguments, **{keyword: lambda figure: setattr(call, f"__{result}__", figure)})

            setattr(call, f"__{mark}__", value)
            return call

        return decorate

    return with_value


def install() -> None:
    contents: dict[str, dict[str, object]] = {
        "gradescope_utils": {},
        "gradescope_utils.autograder_utils": {},
        "gradescope_utils.autograder_utils.decorators": {
            **{mark: marking(mark, None) for mark in ("weight", "number", "visibility", "tags", "hide_errors")},
            "partial_credit": given_a_setter("weight", "set_score", "score"),
            "leaderboard": given_a_setter("leaderboard_column", "set_leaderboard_value", "leaderboard_value"),
        },
        "gradescope_utils.autograder_utils.files": {
            "check_submitted_files": lambda paths, base="": [each for each in paths if not os.path.isfile(each)],
        },
    }
    for name, names in contents.items():
        sys.modules[name] = ModuleType(name)
        vars(sys.modules[name]).update(names, __path__=[])
        parent, _, child = name.rpartition(".")
        if parent:
            setattr(sys.modules[parent], child, sys.modules[name])
