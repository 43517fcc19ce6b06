"""Tries each tweak on some tests. The framework has done its part by then, so only the functions' code is changed."""

from __future__ import annotations

import gc
import importlib
import os
import sys
from types import CodeType, FunctionType
from typing import Any

hook: Any = importlib.import_module("grader_hook_trials")


def codes_in(code: CodeType) -> list[CodeType]:
    return [code] + [inner for each in code.co_consts if isinstance(each, CodeType) and not each.co_name.startswith("<") for inner in codes_in(each)]


def become_a_trial(home: str, names: list[str]) -> Any:
    """Gives the counter of steps, through which the trial is to end."""
    sources = {name: hook.read(name) for name in names}
    functions = [each for each in gc.get_objects() if isinstance(each, FunctionType) and each.__code__.co_filename.startswith(home)]
    before = {name: codes_in(compile(source, home + name, "exec", dont_inherit=True)) for name, source in sources.items()}
    gc.freeze()
    series = hook.Series(home, sources)
    series.fork()
    counter, name = series.counter, series.begin()
    try:
        after = codes_in(compile(hook.read(name), home + name, "exec", dont_inherit=True)) if name else []
        for old, new in zip(before.get(name, []), after):
            for each in functions:
                if each.__code__ == old and each.__code__.co_filename == home + name:
                    each.__code__ = new
    except (SyntaxError, ValueError):
        os._exit(hook.STOPPED)
    sys.settrace(counter.on_call)
    return counter
