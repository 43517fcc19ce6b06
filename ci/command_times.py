"""Times every command and page in one language, on a small input and on one that is ten times larger."""

import os
import shutil
import subprocess
import time
from collections.abc import Iterator
from pathlib import Path

from class_workloads import Task
from workloads import GRADER, SCRATCH, SERIAL, measure

SMALL = 20
# {n} is the number of cases, of students, and of the program's further functions. Each must end as it says.
COMMANDS = {
    "check": "check big right",
    "check, wrong": "check big wrong; [ $? = 1 ]",
    "check, wrong, with steps and reports": "check big wrong --steps --report json=r.json --report junit=r.xml; [ $? = 1 ]",
    "check, long and wrong": "check task long; [ $? = 1 ]",
    "check, long, with rules": "check rules.yaml long-right",
    "check, no build": "check big broken; [ $? = 1 ]",
    "batch": "batch task class --out marks",
    "batch, again": "batch task class --out marks",
    "batch, new rubric": "batch task class --out marks --rubric rubric.yaml",
    "batch, half": "batch task class --out one --shard 1/2 --no-fixes",
    "batch, other half": "batch task class --out two --shard 2/2 --no-fixes",
    "merge": "merge one two --out merged",
    "term": "term term.yaml --out gradebook",
    "similarity": "similarity class",
    "init": "init long-right/{file} --out started",
    "import": "import pairs --reference big/solution/{file} --out imported",
    "update": "update imported",
    "record": "record imported --name typed < big/case-5.in",
    "generate": "generate task --count {n} --out generated.yaml",
    "hunt": "hunt task right --tries {n}0",
    "audit": "audit big; [ $? -le 1 ]",
    "export student": "export student big --out student.zip",
    "export gradescope": "export gradescope big --out autograder.zip",
    "doctor": "doctor big",
}


def lay_out(task: Task, size: int) -> None:
    task.write_suite(Path("task"), SMALL)
    task.write_suite(Path("big"), size)
    shutil.copytree("big", "pairs", ignore=shutil.ignore_patterns("solution", "*.yaml"))
    for name, place, functions in (("right", 0, 0), ("wrong", 4, 0), ("broken", 9, 0), ("long", 4, size), ("long-right", 0, size)):
        task.write_program(Path(name), next(SERIAL), task.edit_for(place, False), functions)
    for index in range(size):
        task.write_program(Path(f"class/student-{index}"), next(SERIAL), task.edit_for(index, False))
    Path("rubric.yaml").write_text("total: 100\nslips: {deduct: 2}\n")
    Path("rules.yaml").write_text(Path("task/suite.yaml").read_text().replace("solution/", "task/solution/")
                                  + "rules: {forbid-call: [sort], min-functions: {at-least: 1}, max-function-lines: true}\n")
    Path("term.yaml").write_text("assignments: [{name: lab1, results: marks}, {name: lab2, results: merged}]\n")


def time_page(address: str, sign: str) -> float:
    start = time.perf_counter()
    page = subprocess.run(["chromium", "--headless", "--disable-gpu", "--disable-background-networking", "--no-proxy-server",
                           f"--user-data-dir={SCRATCH}/chromium", *["--no-sandbox"] * (os.getuid() == 0),
                           "--virtual-time-budget=500", "--dump-dom", address], capture_output=True, text=True, check=True, timeout=120)
    assert sign in page.stdout, address
    return time.perf_counter() - start


def times_of(task: Task, size: int) -> Iterator[tuple[str, float]]:
    """A page's time includes the browser's start, which the empty page shows."""
    lay_out(task, size)
    for name, command in COMMANDS.items():
        yield name, measure(f"{GRADER} {command.format(n=size, file=task.file)}", 2, f"commands-{size}")[0]
    time_page("about:blank", "")
    yield "an empty page", time_page("about:blank", "")
    for name, page in (("overview", "marks/index.html"), ("feedback", "marks/feedback/student-4.html"), ("term's page", "gradebook/index.html")):
        yield name, time_page(Path(page).resolve().as_uri(), "student-4")
    start = time.perf_counter()
    with subprocess.Popen([GRADER, "review", "marks"], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            address = next(iter(server.stdout or ())).strip()
            yield "review, to start", time.perf_counter() - start
            yield "review's page", time_page(address, "student-4")
        finally:
            server.kill()


def time_commands(task: Task) -> None:
    columns = []
    for size in (SMALL, 10 * SMALL):
        folder = SCRATCH / f"commands-{next(SERIAL)}"
        folder.mkdir()
        os.chdir(folder)
        columns.append(dict(times_of(task, size)))
    os.chdir(SCRATCH)
    for name, small in columns[0].items():
        print(f"{task.language + ': ' + name:<46}{small:8.3f} s{columns[1][name]:9.3f} s{columns[1][name] / small:7.1f} times", flush=True)
