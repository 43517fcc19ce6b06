"""Does what the command `python3` does, in an interpreter that is put back as it was before each run."""

from __future__ import annotations

import _signal  # type: ignore[import]
import atexit
import contextlib
import gc
import importlib
import json
import os
import re
import runpy
import sys
import time
import zipfile
from types import ModuleType
from typing import NoReturn

import marking_python

LIBRARY = "/lib/unpacked"
# The hook changes these as they are imported.
ADAPTED = {"random", "getpass", "secrets"}


def tell_worker(device: str, news: object) -> None:
    descriptor = os.open("/dev/" + device, os.O_WRONLY)
    os.write(descriptor, str(news).encode())
    os.close(descriptor)


def leave(status: int) -> NoReturn:
    tell_worker("exit", status)
    raise SystemError("the worker let the program go on")


def sleep(seconds: float) -> None:
    if seconds < 0:
        raise ValueError("sleep length must be non-negative")
    tell_worker("sleep", float(seconds))


def prepare() -> None:
    # From files, a module is compiled once for all runs.
    archive = next(each for each in sys.path if each.endswith(".zip"))
    with zipfile.ZipFile(archive) as library:
        library.extractall(LIBRARY)
    sys.path[:] = [LIBRARY]
    os.__file__ = LIBRARY + "/os.py"
    sys.dont_write_bytecode = False
    for name in ("py_compile", "pkgutil", "traceback", "typing", "re", "ast", "dis"):
        importlib.import_module(name)
    for module, name, value in ((os, "_exit", leave), (os, "system", lambda command: 0), (time, "sleep", sleep),
                                (time, "monotonic", time.time), (time, "perf_counter", time.time),
                                (_signal, "setitimer", lambda *arguments: (0, 0))):
        setattr(module, name, value)
    sys.maxsize = 2 ** 63 - 1
    gc.freeze()


def start(arguments: list[str]) -> None:
    is_isolated = "-I" in arguments[:1]
    while arguments[0].startswith("-") and arguments[0] != "-m":
        del arguments[:2 if arguments[0] in ("-X", "-W") else 1]
    if arguments[0] == "-m":
        sys.argv = arguments[1:]
        for kind, detail in marking_python.doubts_about(arguments[2:]) if arguments[1] == "py_compile" else ():
            tell_worker("doubt", f"{kind}\t{detail}")
        runpy.run_module(arguments[1], run_name="__main__")
        return
    sys.argv = arguments
    if not is_isolated:
        marking_python.imitate()
        folder = os.path.dirname(os.path.abspath(arguments[0]))
        marking_python.watch_for_reworded_messages(folder, lambda: tell_worker("doubt", "reworded"))
        own = {name.removesuffix(".py") for name in os.listdir(folder)} - {"os", "time", "io", "abc", "sys"}
        for name in [each for each in sys.modules if each.partition(".")[0] in own | ADAPTED]:
            del sys.modules[name]
        sys.path.insert(0, os.environ["PYTHONPATH"])
        importlib.import_module("sitecustomize")
        sys.path.insert(0, folder)
    main = sys.modules["__main__"] = ModuleType("__main__")
    main.__file__ = arguments[0]
    with open(arguments[0], "rb") as file:
        source = file.read()
    exec(compile(source, arguments[0], "exec", dont_inherit=True), main.__dict__)


def status_after(arguments: list[str]) -> int:
    try:
        start(arguments)
    except SystemExit as asked:
        if asked.code is None or isinstance(asked.code, int):
            return (asked.code or 0) % 256
        print(asked.code, file=sys.stderr)
        return 1
    except BaseException as error:
        if isinstance(error, OverflowError) and re.search("C (ssize_t|long)|index-sized", str(error)):
            tell_worker("doubt", "absent\tsizes of 64 bits")
        trace = error.__traceback__
        while trace is not None and trace.tb_frame.f_globals is globals():
            trace = trace.tb_next
        sys.excepthook(type(error), error.with_traceback(trace), trace)
        return 1
    return 0


def run() -> NoReturn:
    with open("/start.json", encoding="utf-8") as file:
        arguments, environment = json.load(file)
    os.environ.clear()
    os.environ.update(environment)
    os.chdir(environment["HOME"])
    sys.stdin = sys.__stdin__ = open(0, encoding="utf-8", errors="surrogateescape", newline="\n", closefd=False)
    for descriptor, name in ((1, "stdout"), (2, "stderr")):
        stream = type(sys.stdin)(open(descriptor, "wb", 0, closefd=False), "utf-8", "surrogateescape", write_through=True)
        setattr(sys, name, stream)
        setattr(sys, f"__{name}__", stream)
    status = status_after(arguments[1:])
    atexit._run_exitfuncs()
    for each in (sys.stdout, sys.stderr):
        with contextlib.suppress(Exception):
            each.flush()
    # This closes the files that the program left open.
    sys.modules["__main__"].__dict__.clear()
    gc.collect()
    leave(status)
