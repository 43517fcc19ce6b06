"""Runs the program once for each tweak, in forks. See examine/trials.hpp."""

from __future__ import annotations

import contextlib
import functools
import gc
import importlib
import json
import mmap
import os
import re
import resource
import signal
import sys
import warnings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType, FrameType
    from typing import Any, NoReturn

COPY = os.path.abspath(".grader-program")
LOG_SIZE = 400_000
STOPPED = 213
MOST_STALLS = 4
# Importing these in every fork would take longer than the program does.
SLOW_MODULES = ("random", "math", "re", "string", "collections", "datetime", "ast", "importlib.util",
                "copy", "dis", "typing")
DRIVER_MODULES = ("grader_driver_equality", "grader_driver_loading", "grader_driver_values")

# A program without these leaves nothing behind and can be stopped by an exception, so its trials may share a fork.
LASTING = rb"except\s*:|BaseException|finally|open\s*\(|builtins|__import__|setrecursionlimit"
FORGETFUL_MODULES = (b"math", b"string", b"re", b"typing", b"sys")


class Stop(BaseException):
    pass


class Counter:
    """Counts the lines that run, and while it is watching logs them with the numbers that they set."""

    def __init__(self, home: str, files: dict[str, int], most_steps: int, watch_until: int) -> None:
        self.bases = {os.path.join(home, name): base for name, base in files.items()}
        self.most_steps = most_steps
        self.watch_until = watch_until
        self.steps = 0
        self.log: list[str] = []
        self.seen: dict[FrameType, tuple[int, dict[str, object]]] = {}
        self.shared = mmap.mmap(-1, 8 + LOG_SIZE + 1)
        self.shares_its_fork = False

    def on_call(self, frame: FrameType, event: str, argument: object) -> Any:
        return self.on_line if frame.f_code.co_filename in self.bases else None

    def on_line(self, frame: FrameType, event: str, argument: object) -> Any:
        self.steps += 1
        if self.steps > self.most_steps and self.shares_its_fork:
            raise Stop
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
    """Over what is there, since a file system may send a file that was emptied to the disk."""
    descriptor = os.open(name, os.O_WRONLY | os.O_CREAT)
    os.write(descriptor, content)
    os.ftruncate(descriptor, len(content))
    os.close(descriptor)


def leaves_nothing(sources: dict[str, bytes]) -> bool:
    text = b"\n".join(content for name, content in sources.items() if name.endswith(".py") and not name.startswith("grader_driver"))
    imported = b" ".join(b"".join(each) for each in re.findall(rb"\bfrom\s+(\S+)\s+import\b|\bimport\b(.*)", text))
    return not re.search(LASTING, text) and all(
        name in FORGETFUL_MODULES or name.decode("latin-1") + ".py" in sources for name in imported.replace(b",", b" ").split())


@functools.lru_cache(None)
def program_in(folder: str) -> tuple[dict[str, bytes], CodeType, bool]:
    """Its files, its main one compiled, and whether trials may share a fork. A server reads it once for all launches."""
    paths = [os.path.join(parent, name) for parent, _, names in os.walk(folder) for name in names if not name.endswith(".pyc")]
    sources = {os.path.relpath(path, folder): read(path) for path in paths}
    for module in SLOW_MODULES:
        if module + ".py" not in sources and any(f" {module}".encode() in content for content in sources.values()):
            importlib.import_module(module)
    # They import some of the others, for which a student's file must not stand in.
    if not any(module + ".py" in sources for module in SLOW_MODULES):
        sys.path.append(folder)
        for module in DRIVER_MODULES:
            if module + ".py" in sources:
                importlib.import_module(module)
        sys.path.pop()
    main = os.path.relpath(sys.argv[0], folder)
    warnings.simplefilter("ignore")
    return sources, compile(sources[main], os.path.join(COPY, main), "exec", dont_inherit=True), leaves_nothing(sources)


def copy_program(sources: dict[str, bytes]) -> None:
    own_case = f"grader_case_{os.environ.get('GRADER_CASE')}."
    for name, content in sources.items():
        if name.startswith(own_case) or not name.startswith("grader_case_"):
            os.makedirs(os.path.dirname(os.path.join(COPY, name)), exist_ok=True)
            write(os.path.join(COPY, name), content)


class Series:
    """The trials of one launch. A fork may make several, so how far they have got is in shared memory."""

    def __init__(self, home: str, sources: dict[str, bytes]) -> None:
        settings, *self.numbers = read(".grader-trials").decode().splitlines()
        *limits, self.kept = settings.split(" ", 3)
        self.allowed, self.most_output, watch_until = map(int, limits)
        given = json.loads(read(".grader-tweaks"))
        self.home, self.sources, self.tweaks = home, sources, given["tweaks"]
        self.counter = Counter(home, given["files"], self.allowed, watch_until)
        # Trials made, steps taken, whether one is under way, and the steps that the next may take.
        self.progress = memoryview(mmap.mmap(-1, 32)).cast("q")
        self.progress[3] = self.allowed
        os.dup2(os.open(".grader-printed", os.O_RDWR | os.O_CREAT), 1)
        self.tried = open(".grader-tried", "wb", buffering=0)
        self.usual_size = resource.getrlimit(resource.RLIMIT_FSIZE)

    def is_over(self) -> bool:
        return self.progress[0] == len(self.numbers) or self.progress[1] >= 20 * self.allowed

    def tweak(self) -> Any:
        return self.tweaks.get(self.numbers[self.progress[0]], ("", 0, 0, ""))

    def begin(self) -> str:
        """Gives the name of the file that it changed."""
        name, line, count, text = self.tweak()
        self.progress[2], self.counter.steps, self.counter.most_steps = True, 0, self.progress[3]
        if name:
            lines = self.sources[name].split(b"\n")
            write(os.path.join(self.home, name), b"\n".join(lines[: line - 1] + [text.encode()] + lines[line - 1 + count :]))
        os.lseek(1, 0, os.SEEK_SET)
        sys.stdin = open(".grader-typed", encoding="utf-8")
        os.dup2(sys.stdin.fileno(), 0)
        os.dup2(0, 2)
        sys.stdout = open(1, "w", encoding="utf-8", closefd=False)
        sys.stderr = open(os.devnull, "w", encoding="utf-8")
        resource.setrlimit(resource.RLIMIT_FSIZE, (self.most_output, self.usual_size[1]))
        signal.setitimer(signal.ITIMER_PROF, 1)
        signal.alarm(3)
        return str(name)

    def end(self, status: int, steps: int) -> None:
        resource.setrlimit(resource.RLIMIT_FSIZE, self.usual_size)
        output = os.pread(1, os.lseek(1, 0, os.SEEK_CUR), 0)
        file = b""
        if os.path.exists(self.kept):
            file = read(self.kept)
            os.unlink(self.kept)
        number = self.numbers[self.progress[0]]
        self.tried.write(f"{number} {-1 if status == STOPPED or status < 0 else status} {len(output)} {len(file)}\n".encode() + output + file)
        if name := self.tweak()[0]:
            write(os.path.join(self.home, name), self.sources[name])
        if self.progress[0] == 0:
            self.progress[3] = self.allowed // 100 + (0 if status == STOPPED else 10 * steps)
        self.progress[0], self.progress[1], self.progress[2] = self.progress[0] + 1, self.progress[1] + steps, False

    def fork(self) -> None:
        """Returns in a new process for as long as a trial is left, and never in this one."""
        counter, stalls = self.counter, 0
        while not self.is_over() and stalls < MOST_STALLS:
            if os.fork() == 0:
                return
            status = os.waitstatus_to_exitcode(os.wait()[1])
            stalls += status < 0 or not self.progress[2]
            steps = int.from_bytes(counter.shared[:8], "little")
            if counter.watch_until >= 0:
                write(".grader-steps", counter.shared[8 : counter.shared.find(b"\0", 8)])
                counter.watch_until = -1
            if self.progress[2]:
                self.end(status, steps)
        os._exit(0)


def run(folder: str) -> NoReturn:
    sources, unchanged, can_share = program_in(folder)
    copy_program(sources)
    main = os.path.relpath(sys.argv[0], folder)
    sys.argv[0] = os.path.join(COPY, main)
    sys.path.insert(0, os.path.dirname(sys.argv[0]))
    series = Series(COPY, sources)
    # A collection in a fork would copy every page.
    gc.freeze()
    series.fork()
    counter = series.counter
    counter.shares_its_fork = can_share and counter.watch_until < 0
    modules, path, finders = set(sys.modules), sys.path[:], sys.meta_path[:]
    while not series.is_over():
        changed, status = series.begin(), STOPPED
        stdout = sys.stdout
        try:
            code = compile(read(sys.argv[0]), sys.argv[0], "exec", dont_inherit=True) if changed == main else unchanged
            sys.settrace(counter.on_call)
            exec(code, {"__name__": "__main__", "__file__": sys.argv[0]})
            status = 0
        except SystemExit as end:
            status = end.code if isinstance(end.code, int) else int(end.code is not None)
        except BaseException:
            pass  # it stays stopped
        sys.settrace(None)
        if not counter.shares_its_fork:
            counter.leave(status)
        with contextlib.suppress(OSError):
            stdout.close()
        series.end(status % 256, counter.steps)
        for name in [each for each in sys.modules if each not in modules and str(getattr(sys.modules[each], "__file__", "")).startswith(COPY)]:
            del sys.modules[name]
        sys.path[:], sys.meta_path[:] = path, finders
    os._exit(0)
