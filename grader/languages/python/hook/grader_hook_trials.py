"""Runs the program once for each tweak, each time in a fork. See examine/trials.hpp."""

from __future__ import annotations

import gc
import importlib
import json
import mmap
import os
import resource
import signal
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import FrameType
    from typing import Any, NoReturn

COPY = os.path.abspath(".grader-program")
LOG_SIZE = 400_000
STOPPED = 213
MOST_STALLS = 4
# Importing these in every fork would take longer than the program does.
SLOW_MODULES = ("random", "math", "re", "string", "collections", "datetime", "ast", "importlib.util",
                "contextlib", "copy", "dis", "typing")
DRIVER_MODULES = ("grader_driver_equality", "grader_driver_loading", "grader_driver_values")


class Counter:
    """Counts the lines that run, and while it is watching logs them with the numbers that they set."""

    def __init__(self, home: str, files: dict[str, int], most_steps: int, watch_until: int) -> None:
        self.bases = {os.path.join(home, name): base for name, base in files.items()}
        self.most_steps = most_steps
        self.watch_until = watch_until
        self.steps = 0
        self.log: list[str] = []
        self.seen: dict[FrameType, tuple[int, dict[str, object]]] = {}
        self.shared = mmap.mmap(-1, 8 + LOG_SIZE)

    def on_call(self, frame: FrameType, event: str, argument: object) -> Any:
        return self.on_line if frame.f_code.co_filename in self.bases else None

    def on_line(self, frame: FrameType, event: str, argument: object) -> Any:
        self.steps += 1
        if self.steps > self.most_steps:
            self.leave(STOPPED)
        if self.watch_until >= 0:
            self.watch(frame, event)
        return self.on_line

    def watch(self, frame: FrameType, event: str) -> None:
        sys.stdout.flush()
        offset = os.lseek(1, 0, os.SEEK_CUR)
        if offset > self.watch_until or len(self.log) > LOG_SIZE // 20:
            self.watch_until = -1
            return
        where = self.bases[frame.f_code.co_filename] + frame.f_lineno
        numbers: dict[str, object] = {name: value for name, value in frame.f_locals.items() if type(value) in (int, float) and abs(value) < 1e18}
        last, before = self.seen.get(frame, (where, numbers))
        self.log += [f"{last} {offset} {name} {value}\n" for name, value in numbers.items() if before.get(name) != value]
        self.seen[frame] = where, numbers
        if event == "line":
            self.log.append(f"{where} {offset}\n")

    def leave(self, status: int) -> NoReturn:
        try:
            log = ("".join(self.log) + ("" if len(self.log) > LOG_SIZE // 20 else "end\n")).encode()[:LOG_SIZE]
            self.shared[: 8 + len(log)] = self.steps.to_bytes(8, "little") + log
            sys.stdout.flush()
        finally:
            os._exit(status)


def read(name: str) -> bytes:
    with open(name, "rb") as file:
        return file.read()


def write(name: str, content: bytes) -> None:
    os.makedirs(os.path.dirname(os.path.abspath(name)), exist_ok=True)
    with open(name, "wb") as file:
        file.write(content)


def become_trial(most_output: int) -> None:
    os.dup2(os.open(".grader-typed", os.O_RDONLY), 0)
    os.dup2(0, 2)
    resource.setrlimit(resource.RLIMIT_FSIZE, (most_output, most_output))
    signal.setitimer(signal.ITIMER_PROF, 1)
    signal.alarm(3)
    sys.stdin = open(0, encoding="utf-8")
    sys.stdout = open(1, "w", encoding="utf-8")
    sys.stderr = open(os.devnull, "w", encoding="utf-8")


def copy_program(folder: str) -> dict[str, bytes]:
    sources = {}
    for parent, _, names in os.walk(folder):
        for path in (os.path.join(parent, name) for name in names if not name.endswith(".pyc")):
            sources[os.path.relpath(path, folder)] = read(path)
    for name, content in sources.items():
        write(os.path.join(COPY, name), content)
    for module in SLOW_MODULES:
        if module + ".py" not in sources and any(f" {module}".encode() in content for content in sources.values()):
            importlib.import_module(module)
    sys.argv[0] = os.path.join(COPY, os.path.relpath(sys.argv[0], folder))
    sys.path.insert(0, os.path.dirname(sys.argv[0]))
    # They import some of the others, for which a student's file must not stand in.
    if not any(module + ".py" in sources for module in SLOW_MODULES):
        for module in DRIVER_MODULES:
            if module + ".py" in sources:
                importlib.import_module(module)
    return sources


def fork_trials(home: str, sources: dict[str, bytes]) -> tuple[Counter, str]:
    """Returns once in a new process for each tweak, with the name of the file that it changed, and never in this one."""
    settings, *numbers = read(".grader-trials").decode().splitlines()
    *limits, kept = settings.split(" ", 3)
    allowed, most_output, watch_until = map(int, limits)
    given = json.loads(read(".grader-tweaks"))
    counter = Counter(home, given["files"], allowed, watch_until)
    os.dup2(os.open(".grader-printed", os.O_RDWR | os.O_CREAT), 1)
    tried = open(".grader-tried", "wb", buffering=0)
    steps_left, stalls = 20 * allowed, 0
    for number in numbers:
        name, line, count, text = given["tweaks"].get(number, ("", 0, 0, ""))
        os.lseek(1, 0, os.SEEK_SET)
        if os.fork() == 0:
            if name:
                lines = sources[name].split(b"\n")
                write(os.path.join(home, name), b"\n".join(lines[: line - 1] + [text.encode()] + lines[line - 1 + count :]))
            become_trial(most_output)
            return counter, name
        status = os.waitstatus_to_exitcode(os.wait()[1])
        output = os.pread(1, os.lseek(1, 0, os.SEEK_CUR), 0)
        file = b""
        if os.path.exists(kept):
            file = read(kept)
            os.unlink(kept)
        tried.write(f"{number} {-1 if status == STOPPED or status < 0 else status} {len(output)} {len(file)}\n".encode() + output + file)
        steps = int.from_bytes(counter.shared[:8], "little")
        if name:
            write(os.path.join(home, name), sources[name])
        elif number == "0":
            write(".grader-steps", counter.shared[8:].rstrip(b"\0"))
            counter.watch_until = -1
            counter.most_steps = allowed // 100 + (0 if status == STOPPED else 10 * steps)
        steps_left -= steps
        stalls += status < 0
        if steps_left <= 0 or stalls == MOST_STALLS:
            break
    os._exit(0)


def run(folder: str) -> NoReturn:
    sources = copy_program(folder)
    main = os.path.relpath(sys.argv[0], COPY)
    code = compile(sources[main], sys.argv[0], "exec", dont_inherit=True)
    # A collection in a fork would copy every page.
    gc.freeze()
    counter, changed = fork_trials(COPY, sources)
    status = STOPPED
    try:
        if changed == main:
            code = compile(read(sys.argv[0]), sys.argv[0], "exec", dont_inherit=True)
        sys.settrace(counter.on_call)
        exec(code, {"__name__": "__main__", "__file__": sys.argv[0]})
        status = 0
    except SystemExit as end:
        status = end.code if isinstance(end.code, int) else int(end.code is not None)
    finally:
        counter.leave(status)
