"""Imports the libraries that it is given, and writes the milliseconds and kilobytes that they took."""

import importlib
import io
import resource
import sys

# Parts that a program is likely to load later, and that cost more than the library's top.
PLOTS = ["matplotlib.pyplot"]
PARTS = {"matplotlib": PLOTS, "mpl_toolkits": PLOTS, "pandas": PLOTS, "networkx": PLOTS,
         "scipy": ["scipy.stats", "scipy.signal"], "sklearn": ["sklearn.ensemble"], "statsmodels": ["statsmodels.api"],
         "plotly": ["plotly.express"], "PIL": ["PIL.Image"]}

before = resource.getrusage(resource.RUSAGE_SELF)
for library in sys.argv[1:]:
    try:
        for name in [library] + PARTS.get(library, []):
            importlib.import_module(name)
    except Exception:
        continue
if "matplotlib.pyplot" in sys.modules:
    plots = sys.modules["matplotlib.pyplot"]
    plots.plot([0, 1])
    plots.savefig(io.BytesIO())
after = resource.getrusage(resource.RUSAGE_SELF)
with open("cost", "w") as file:
    print(round(1000 * (after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime)), after.ru_maxrss - before.ru_maxrss, file=file)
