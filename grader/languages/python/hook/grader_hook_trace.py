"""Records which line wrote each byte and read each line. See toolchain/line_trace.hpp."""

from __future__ import annotations

import _signal  # type: ignore[import]
import builtins
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import FrameType
    from typing import Any

MOST_EVENTS = 20000
MOST_FRAMES = 40
SAMPLES = 200


class Tracer:
    """Stands in for sys.stdout."""

    def __init__(self) -> None:
        self.stream = sys.stdout
        self.log = open(".grader-trace", "w", encoding="utf-8", errors="replace", buffering=1)
        self.written = 0
        self.events = 0
        self.samples = 0

    def __getattr__(self, name: str) -> Any:
        return getattr(self.stream, name)

    def record(self, kind: str, value: int, frame: FrameType | None) -> None:
        self.events += 1
        fields: list[object] = [kind, value, self.written]
        while frame is not None and len(fields) < 2 * MOST_FRAMES:
            fields += [frame.f_code.co_filename, frame.f_lineno]
            frame = frame.f_back
        if self.events <= MOST_EVENTS or kind == "T":
            self.log.write("\t".join(map(str, fields)) + "\n")

    def write(self, text: str) -> int:
        size = len(text.encode(self.stream.encoding, "replace"))
        self.record("W", size, sys._getframe(1))
        self.written += size
        return self.stream.write(text)

    def sample(self, number: int, frame: FrameType | None) -> None:
        self.record("T", number, frame)
        self.samples += 1
        if self.samples == SAMPLES:
            os._exit(1)
        _signal.setitimer(_signal.ITIMER_REAL, 0.0003)


def start(sample_after: int) -> None:
    tracer: Any = Tracer()
    sys.stdout = tracer
    own_input = builtins.input

    def traced_input(prompt: object = "") -> str:
        tracer.write(str(prompt))
        tracer.record("I", 0, sys._getframe(1))
        return own_input()

    builtins.input = traced_input
    if sample_after != 0:
        for number in (_signal.SIGALRM, _signal.SIGPROF):
            _signal.signal(number, tracer.sample)
        _signal.setitimer(_signal.ITIMER_PROF if sample_after > 0 else _signal.ITIMER_REAL, abs(sample_after) / 1000)
