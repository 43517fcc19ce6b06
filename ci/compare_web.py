"""The work of ci/compare-web."""

import importlib
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path
from typing import Any

PROJECT, SCRATCH, SUITE = Path(sys.argv[1]), Path(sys.argv[2]), sys.argv[3]
sys.path.insert(0, str(PROJECT / "tests/browser"))
support, web_page = importlib.import_module("support"), importlib.import_module("web_page")


def compared(ours: Any, native: Any, headline: str) -> tuple[str, str]:
    if ours is None or native is None:
        return "the same" if ours is native else "refused", f": {headline}"
    unchecked = {case["name"]: case["message"] for case in ours["cases"] if case.get("unchecked")}
    marks = [{case["name"]: case["score"] for case in report["cases"] if not case.get("hidden") and case["name"] not in unchecked}
             for report in (ours, native)]
    has_same_cases = len(ours["cases"]) == len(native["cases"])
    if marks[0] != marks[1] or (ours["score"] is not None and has_same_cases and ours["score"] != native["score"]):
        return "MARKS DIFFER", f": {ours['score']}, against {native['score']}; {[name for name in marks[0] if marks[0][name] != marks[1][name]]}"
    if ours["score"] is None:
        return "not firm", f": {next(iter(unchecked.values()), headline)}"
    for name, read in (("verdicts", web_page.verdicts_in), ("messages", web_page.message_in)):
        if read(ours) != read(native):
            return f"{name} differ", f": {read(ours)}, against {read(native)}"
    return "the same", ""


def main() -> None:
    subprocess.run(["grader", "export", "web", SUITE, "--out", SCRATCH / "site"], check=True, stdout=subprocess.DEVNULL)
    host = web_page.Host(SCRATCH)
    browser = support.Browser(SCRATCH)
    browser.driver.get(host.address_of("site"))
    student = web_page.Student(browser)
    student.wait()
    files = {SCRATCH / path.lstrip("/") for _, path in host.requests}
    print(f"first visit: {sum(file.stat().st_size for file in files if file.is_file()) / 1e6:.1f} MB", flush=True)
    counts: Counter[str] = Counter()
    for program in map(Path, sys.argv[4:]):
        paths = sorted(program.iterdir()) if program.is_dir() else [program]
        student.clear()
        start = time.perf_counter()
        headline = student.give(*paths)
        seconds = time.perf_counter() - start
        outcome, detail = compared(student.report(), web_page.native_report(SUITE, paths), headline)
        counts[outcome] += 1
        print(f"{seconds:.1f} s  {program}: {outcome}{detail[:400]}", flush=True)
    print("in all:", ", ".join(f"{count} {outcome}" for outcome, count in counts.most_common()))
    browser.driver.quit()


main()
