"""The work of ci/compare-web."""

import importlib
import subprocess
import sys
import time
from pathlib import Path

PROJECT, SCRATCH, SUITE = Path(sys.argv[1]), Path(sys.argv[2]), sys.argv[3]
sys.path.insert(0, str(PROJECT / "tests/browser"))
support, web_page = importlib.import_module("support"), importlib.import_module("web_page")


def main() -> None:
    subprocess.run(["grader", "export", "web", SUITE, "--out", SCRATCH / "site"], check=True, stdout=subprocess.DEVNULL)
    host = web_page.Host(SCRATCH)
    browser = support.Browser(SCRATCH)
    browser.driver.get(host.address_of("site"))
    student = web_page.Student(browser)
    student.wait()
    files = {SCRATCH / path.lstrip("/") for _, path in host.requests}
    print(f"first visit: {sum(file.stat().st_size for file in files if file.is_file()) / 1e6:.1f} MB", flush=True)
    for program in map(Path, sys.argv[4:]):
        paths = sorted(program.iterdir()) if program.is_dir() else [program]
        start = time.perf_counter()
        headline = student.give(*paths)
        seconds = time.perf_counter() - start
        ours, native = student.report(), web_page.native_report(SUITE, paths)
        differences = [f"refused: {headline}"] if ours is None or native is None else [
            f"{name} differ: {read(ours)}, against {read(native)}"[:400]
            for name, read in (("verdicts", web_page.verdicts_in), ("messages", web_page.message_in)) if read(ours) != read(native)]
        print(f"{seconds:.1f} s  {program}: {'; '.join(differences) or 'the same'}", flush=True)
    browser.driver.quit()


main()
