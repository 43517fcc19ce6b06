"""The programs and suites that ci/bench and ci/soak share. Both are given the project and a scratch folder."""

import itertools
import os
import re
import subprocess
import sys
import time
from pathlib import Path

import yaml

PROJECT, SCRATCH = Path(sys.argv[1]), Path(sys.argv[2])
GRADER = PROJECT / "build/bin/grader"
REFERENCE = (PROJECT / "reference/hilo.cpp").read_text()
CORES = sorted(os.sched_getaffinity(0))
SERIAL = itertools.count()

Edit = tuple[str, str]
NO_EDIT = ("", "")
FAULTS = [
    ('games? "', 'games?"'),
    ("high = guess - 1", "high = guess"),
    ("losses < fewest", "losses > fewest"),
    ("srand(players * games)", "srand(players + games)"),
    ("Boom!", "BOOM!"),
    ("guess >= low", "guess > low"),
]
# The last of each counts as it goes, so that its state never repeats.
LOOPS = [
    ("  return 0;", "  while (true) {}"),
    ("int fewest = losses1;", "int fewest = losses1; while (fewest < players + losses1) { losses2 = fewest; }"),
    ("srand(players * games);", "srand(players * games); for (int game = 0; games > 0; game++) {}"),
]
FLOODS = [
    ("  return 0;", '  while (true) cout << "Bye" << endl;'),
    ("int guess = readNumber();", "int guess = 0;"),
    ("  return 0;", '  for (int game = 1; games > 0; game++) cout << "Game #" << game << ":" << endl;'),
]
BUILD_ERRORS = [("int low = 1;", "int low = 1"), ("int high = 100;", "int hihg = 100;")]
INCLUDES = ["cstdlib iostream", "iostream cstdlib", "iostream cstdlib ctime", "iostream string cstdlib"]


def submission(path: Path, edit: Edit = NO_EDIT) -> Path:
    """A program that differs from every other in its code, so that no cache can answer for it."""
    number = next(SERIAL)
    includes = "".join(f"#include <{name}>\n" for name in INCLUDES[number % len(INCLUDES)].split())
    text = REFERENCE.replace("#include <cstdlib>\n#include <iostream>\n", includes)
    assert edit[0] in text
    text = text.replace(*edit).replace("readNumber", f"readNumber{number}").replace("int number = 0", f"int number = {number}")
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    return path


def make_suite(name: str, size: int) -> None:
    """The bundled suite's rules and its cases nearest to 14 typed lines, for the grader and for the loop."""
    files = [yaml.safe_load(path.read_text()) for path in sorted((PROJECT / "cases/hilo").glob("*.yaml"))]
    transcripts: list[str] = [case["transcript"] for file in files for case in file["cases"]]
    nearest = sorted(transcripts, key=lambda text: abs(text.count("<<") - 14))[:40]
    cases = [{"name": f"case-{i}", "transcript": nearest[i % 40]} for i in range(size)]
    Path(name).mkdir()
    settings = dict(files[-1], reference=str(PROJECT / "reference/hilo.cpp"), cases=cases)
    Path(name, "suite.yaml").write_text(yaml.safe_dump(settings, default_style=None, sort_keys=False, width=10**6))
    in_any_language = dict(settings, rules={rule: settings["rules"][rule] for rule in ("header", "comments")})
    del in_any_language["submission"]
    Path(f"{name}-any.yaml").write_text(yaml.safe_dump(in_any_language, width=10**6))
    for case in cases:
        Path(name, case["name"] + ".in").write_text("".join(f"{line}\n" for line in re.findall("<<(.*)>>", case["transcript"])))
        Path(name, case["name"] + ".out").write_text(re.sub("<<.*>>\n", "", case["transcript"]))


def measure(command: str, cores: int, cache: str = "cache") -> tuple[float, float, str]:
    """Seconds, the peak megabytes of the largest process, and stdout. The command must succeed."""
    start = time.perf_counter()
    done = subprocess.run(["/usr/bin/time", "-f", "%M", "-o", "peak", "sh", "-c", command], capture_output=True, text=True,
                          env=dict(os.environ, GRADER_CACHE=str(SCRATCH / cache)), preexec_fn=lambda: os.sched_setaffinity(0, CORES[:cores]))
    assert done.returncode == 0, f"{command}\n{done.stdout[-2000:]}{done.stderr[-2000:]}"
    return time.perf_counter() - start, int(Path("peak").read_text()) / 1024, done.stdout
