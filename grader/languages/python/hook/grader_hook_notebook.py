"""What a notebook's code takes for granted: `display`, and `IPython.display` where there is no page to show it on."""

from __future__ import annotations

import builtins
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

RICH_KINDS = "HTML Markdown Latex Math Image SVG Audio Video YouTubeVideo IFrame JSON Javascript FileLink".split()


class Rich:
    def __init__(self, data: object = None, *arguments: object, **keywords: object) -> None:
        self.data = data


def display(*values: object, **keywords: object) -> None:
    for value in values:
        if not isinstance(value, Rich) and not hasattr(value, "savefig"):
            print(repr(value))


def nothing(*arguments: object, **keywords: object) -> None:
    pass


def install() -> None:
    """IPython itself may not be installed, and outside Jupyter it prints escape codes."""
    modules: list[Any] = [type(sys)(name) for name in ("IPython", "IPython.core", "IPython.display")]
    top, core, shows = modules
    vars(shows).update(dict.fromkeys(RICH_KINDS, Rich), display=display, clear_output=nothing, set_matplotlib_formats=nothing)
    vars(core).update(__path__=[], display=shows)
    # Libraries ask these, to learn whether they are in a notebook.
    vars(top).update(__path__=[], core=core, display=shows, get_ipython=nothing, version_info=(8, 24, 0, ""), __version__="8.24.0")
    sys.modules.update({each.__name__: each for each in modules})
    sys.modules["IPython.core.display"] = shows
    vars(builtins).update(display=display, get_ipython=nothing)
