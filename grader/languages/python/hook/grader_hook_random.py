"""Steers the `random` module, and so `secrets`, as docs/random.md describes."""

from __future__ import annotations

import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

SETTING = os.environ.get("GRADER_RAND", "")
IS_A_LIST = SETTING[:1].isdigit()
VALUES = [int(each) for each in (SETTING if IS_A_LIST else os.environ.get("GRADER_DRAWS", "")).split(",") if each]
CLOCK = int(os.environ.get("GRADER_CLOCK", 1_700_000_000))
CHANCE_REPORT = os.path.join(os.environ.get("HOME", "."), ".grader-chance")
LIBRARY = os.path.dirname(os.__file__)
# Others draw until a number suits them, which with a list may be for ever.
PLAIN_USES = {"uniform", "choices", "<listcomp>"}
REMEMBERED = 64


class Fraction(float):
    """Scaled to a whole range, it falls in the step that randrange() would give."""

    value = 0

    def __mul__(self, size: Any) -> Any:
        if not isinstance(size, (int, float)) or size < 2 or size % 1 != 0:
            return float(self) * size
        step = self.value % size
        return step + (step + 0.5) / size

    __rmul__ = __mul__


class Draws:
    def __init__(self) -> None:
        self.count = 0
        self.seeds = 0
        # By a generator's state, so that one that is seeded again as before repeats itself.
        self.given: dict[int, int] = {}

    def is_steering(self, generator: Any, as_fraction: bool = False) -> bool:
        if not SETTING or (getattr(generator, "_has_own_seed", False) and not IS_A_LIST):
            return False
        frame = sys._getframe(2)
        is_plain = not as_fraction or frame.f_code.co_name in PLAIN_USES or not frame.f_code.co_filename.startswith(LIBRARY)
        while frame.f_back and os.path.basename(frame.f_code.co_filename) in ("random.py", "secrets.py"):
            frame = frame.f_back
        # Such as tempfile, whose draws are not the program's.
        if frame.f_code.co_filename.startswith(LIBRARY):
            return False
        if not (VALUES and is_plain):
            open(CHANCE_REPORT, "w").close()
        return bool(VALUES) and is_plain

    def take(self, state: int) -> int:
        if state in self.given:
            return self.given[state]
        value = VALUES[self.count % len(VALUES)]
        self.count += 1
        if len(self.given) < REMEMBERED:
            self.given[state] = value
        return value


def is_the_time(seed: object) -> bool:
    import time

    return isinstance(seed, (int, float)) and any(abs(seed / unit - time.time()) < 86400 for unit in (1, 1e3, 1e6, 1e9))


def steer(module: Any) -> None:
    draws = Draws()
    plain, core = module.Random, module.Random.__base__
    own_seed = plain.seed

    def seed(self: Any, a: Any = None, version: int = 2) -> None:
        self._has_own_seed = a is not None and not is_the_time(a)
        if not self._has_own_seed:
            draws.given.clear()
            draws.seeds += 1
        own_seed(self, CLOCK * 1000 + draws.seeds if a is None else a, version)

    def below(self: Any, size: int) -> Any:
        if draws.is_steering(self):
            return draws.take(core.getrandbits(self, 64)) % size
        while (number := core.getrandbits(self, size.bit_length())) >= size > 0:
            pass
        return number

    def bits(self: Any, count: int) -> Any:
        return draws.take(core.getrandbits(self, 64)) % (1 << count) if draws.is_steering(self) else core.getrandbits(self, count)

    def fraction(self: Any) -> Any:
        if not draws.is_steering(self, as_fraction=True):
            return core.random(self)
        value = draws.take(core.getrandbits(self, 64))
        made = Fraction(value / 2**31)
        made.value = value
        return made

    own_sample = plain.sample

    def sample(self: Any, population: Any, k: int, **more: Any) -> Any:
        """The module's own draws until it gets another, which from a list it may never."""
        if not IS_A_LIST or more or not hasattr(population, "__getitem__") or isinstance(population, dict) or not 0 <= k <= len(population) <= 10**6:
            return own_sample(self, population, k, **more)
        pool = list(population)
        return [pool.pop(draws.take(core.getrandbits(self, 64)) % len(pool)) for _ in range(k)]

    # Some builds of Python ask the kernel for these bytes, and not the C library, where the shim would answer.
    entropy = core(CLOCK)
    module._urandom = lambda count: bytes(entropy.getrandbits(8) for _ in range(count))
    plain.sample = sample
    plain.seed = module.SystemRandom.seed = seed
    # Otherwise the module keeps its own speed.
    for kind in (plain, module.SystemRandom) if SETTING else ():
        kind._randbelow, kind.getrandbits, kind.random = below, bits, fraction
    for name in ("seed", "random", "getrandbits", "sample"):
        setattr(module, name, getattr(module._inst, name))
    module.seed()
