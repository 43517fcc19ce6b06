"""Fits libraries to a run that has no screen, and that must repeat. See docs/python-libraries.md."""

from __future__ import annotations

import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn

HOME = os.environ.get("HOME", ".")
CLOCK = int(os.environ.get("GRADER_CLOCK", 1_700_000_000))


def note(want: str) -> None:
    with open(os.path.join(HOME, ".grader-wants"), "a", encoding="utf-8", errors="replace") as file:
        file.write(want + "\n")


def refuse_a_window(*arguments: object, **keywords: object) -> NoReturn:
    note("(window)")
    raise RuntimeError("there is no screen to open a window on")


def prepare_matplotlib() -> None:
    """It would take seconds to list the machine's fonts in every run. It must be able to write beside the list."""
    folder = os.path.join(HOME, ".matplotlib")
    os.makedirs(folder, exist_ok=True)
    os.environ.update(MPLBACKEND="agg", MPLCONFIGDIR=folder)
    fonts = os.environ.get("GRADER_FONTS", "")
    for name in os.listdir(fonts) if os.path.isdir(fonts) else ():
        if name.endswith(".json"):
            with open(os.path.join(fonts, name), "rb") as given, open(os.path.join(folder, name), "wb") as copy:
                copy.write(given.read())


def adapt_pyplot(plots: Any) -> None:
    own_switch = plots.switch_backend

    def switch_backend(name: object) -> None:
        own_switch(name if name in ("pdf", "ps", "svg", "pgf") else "agg")

    # The library sets a signature on `show`, so it must be a function of its own.
    def show(*arguments: object, **keywords: object) -> None:
        """The figures stay, since a test may look at them afterwards."""

    plots.switch_backend, plots.show = switch_backend, show
    plots.rcParams["backend"] = "agg"
    plots.Figure.show = lambda *arguments, **keywords: None
    plots.Figure.ginput = plots.Figure.waitforbuttonpress = refuse_a_window


def adapt_numpy(bit_generator: Any) -> None:
    """Its seeds would come from `random`, and so use up the draws that the suite has chosen for the program."""
    import _random

    bit_generator.randbits = _random.Random(CLOCK).getrandbits


def adapt_tkinter(tkinter: Any) -> None:
    own_start = tkinter.Tk.__init__

    def start(self: Any, *arguments: Any, **keywords: Any) -> None:
        try:
            own_start(self, *arguments, **keywords)
        except tkinter.TclError:
            note("(window)")
            raise

    tkinter.Tk.__init__ = start


def adapt_pygame(pygame: Any) -> None:
    """With no screen it would draw in memory, and wait for ever for the window to be closed."""
    pygame.display.set_mode = refuse_a_window


def prepare(name: str) -> None:
    if name == "matplotlib":
        prepare_matplotlib()
    elif name == "pygame":
        os.environ.update(PYGAME_HIDE_SUPPORT_PROMPT="1", SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
    elif name == "numpy":
        # A thread for each core would count against the limits, and make sums depend on the machine.
        os.environ.update({pool + "_NUM_THREADS": "1" for pool in ("OPENBLAS", "OMP", "MKL", "BLIS", "NUMEXPR", "NUMBA")})


ADAPTERS = {"matplotlib.pyplot": adapt_pyplot, "numpy.random.bit_generator": adapt_numpy, "tkinter": adapt_tkinter, "pygame": adapt_pygame}


def adapt(module: Any) -> None:
    try:
        ADAPTERS[module.__name__](module)
    except (KeyError, AttributeError):
        pass  # it needs nothing, or is the student's own file of that name
