"""The parts of ci/soak. Each is bounded by a count, and every command by a time."""

import json
import os
import random
import shutil
import signal
import subprocess
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Callable

import yaml

from class_workloads import TASKS
from course_workloads import CHECKS, COURSES
from workloads import CORES, FLOODS, GRADER, LOOPS, PROJECT, SCRATCH, SERIAL, make_suite, measure, submission

LONGEST_COMMAND = 900
PROGRAMS = PROJECT / "tests/programs"
HILO_IN_C = (PROGRAMS / "hilo.c").read_text()
FAULTS_IN_C = [("", ""), ("Boom!", "BOOM!"), ("guess - 1", "guess"), ("", ""), ("int main", "int main main")]


def verdicts_of(suite: str, program: Path) -> Counter[str]:
    done = subprocess.run([GRADER, "check", suite, program, "--format", "json"], capture_output=True, text=True, timeout=LONGEST_COMMAND)
    return Counter(case["verdict"] for case in json.loads(done.stdout)["cases"]) if done.stdout else Counter([done.stderr])


def soak_load() -> bool:
    """Three graders at once, each of which would fill the cores."""
    make_suite("load", 500)
    make_suite("few", 40)
    right = [PROJECT / "reference/hilo.cpp", PROGRAMS / "hilo.c", PROGRAMS / "hilo.py", PROGRAMS / "Hilo.java"]
    endless = {"output-limit": submission(Path("flood/hilo.cpp"), FLOODS[0]), "time-limit": submission(Path("loop/hilo.cpp"), LOOPS[0])}
    work = [("load-any.yaml", program, "pass") for program in right * 50]
    work += [("few-any.yaml", program, verdict) for verdict, program in endless.items()] * 10
    # It is busy for long enough to be looked at for a loop, and leaves a long write and an open file to the end.
    Path("busy.py").write_text("def total(): return sum(range(1_500_000))\nout = open('out', 'w')\nout.write(str(total()))\nprint('x' * 200_000)\n")
    busy = {"stdout": "x" * 200_000 + "\n", "expect-files": {"out": "1124999250000"}}
    Path("busy.yaml").write_text(yaml.safe_dump({"cases": [dict(busy, name=f"case-{i}") for i in range(20)]}))
    work += [("busy.yaml", Path("busy.py"), "pass")] * 25
    for course in COURSES:
        task = Path(course.framework)
        course.write_suite(task, CHECKS)
        calls = [{"name": f"call-{i}", "call": call, "returns": value} for i, (call, value) in enumerate(5 * CHECKS)]
        Path(f"{task}-calls.yaml").write_text(yaml.safe_dump({"cases": calls}))
        work += [(suite, task / "solution" / course.file, "pass") for suite in (f"{task}/suite.yaml", f"{task}-calls.yaml")] * 10
    for each in TASKS:
        task = Path(f"task-{next(SERIAL)}")
        each.write_suite(task, 20)
        each.write_program(Path(f"counting-{task}"), 0, (each.second_read, ""))
        whole = yaml.safe_load((task / "suite.yaml").read_text())
        (task / "suite.yaml").write_text(yaml.safe_dump(dict(whole, cases=[case for case in whole["cases"] if len(case["input"]) > 2])))
        work += [(str(task), Path(f"counting-{task}"), "time-limit")] * 5
    random.Random(1).shuffle(work)

    def run(item: tuple[str, Path, str]) -> tuple[Counter[str], float]:
        start = time.perf_counter()
        return verdicts_of(*item[:2]), time.perf_counter() - start

    with ThreadPoolExecutor(3) as pool:
        results = list(pool.map(run, work))
    holds = True
    for wanted in ("pass", *endless):
        own = [result for item, result in zip(work, results) if item[2] == wanted]
        seen = sum((verdicts for verdicts, _ in own), Counter[str]())
        print(f"under load, where {wanted} is right: {dict(seen)}; the slowest check took {max(seconds for _, seconds in own):.1f} s")
        holds = holds and set(seen) == {wanted}
    return holds


def write_class_in_c(folder: str, size: int) -> None:
    for i in range(size):
        edit = FAULTS_IN_C[i % len(FAULTS_IN_C)]
        assert edit[0] in HILO_IN_C
        Path(folder, f"student-{i}").mkdir(parents=True)
        Path(folder, f"student-{i}/hilo.c").write_text(HILO_IN_C.replace(*edit) + f"int serial = {next(SERIAL)};\n")


def family_of(process: int) -> list[int]:
    listed = subprocess.run(["pgrep", "-P", str(process)], capture_output=True, text=True).stdout
    return [process] + [member for child in listed.split() for member in family_of(int(child))]


def send(processes: list[int], number: int) -> None:
    for process in processes:
        try:
            os.kill(process, number)
        except ProcessLookupError:
            pass


def kill(batch: int, chance: random.Random) -> None:
    send(family_of(batch) if chance.random() < 0.5 else [batch], chance.choice([signal.SIGKILL, signal.SIGTERM]))


def suspend(batch: int, chance: random.Random) -> None:
    stopped = family_of(batch) if chance.random() < 0.5 else [batch]
    send(stopped, signal.SIGSTOP)
    time.sleep(chance.choice([0.1, 0.5, 1.5, 2.5]))
    send(stopped, signal.SIGCONT)


def fill_the_disk(batch: int, chance: random.Random) -> None:
    with open("disk/filler", "wb", buffering=0) as filler:
        try:
            for _ in range(1024):
                filler.write(bytes(1 << 18))
        except OSError:
            pass
    if chance.random() < 0.5:
        time.sleep(chance.random() / 5)
        os.unlink("disk/filler")


def interrupt_batches() -> bool:
    """Everything that the grader writes is on a small disk of its own."""
    subprocess.run(["mount", "-t", "tmpfs", "-o", "size=128m", "soak", "disk"], check=True)
    command: list[str | Path] = [GRADER, "batch", "ten-any.yaml", "small", "--out", "disk/marks", "--no-fixes"]
    settings = dict(os.environ, TMPDIR=str(SCRATCH / "disk/tmp"), GRADER_CACHE=str(SCRATCH / "disk/cache"))

    def start_afresh() -> "subprocess.Popen[bytes]":
        for folder in Path("disk").iterdir():
            shutil.rmtree(folder)
        Path("disk/tmp").mkdir()
        return subprocess.Popen(command, env=settings, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)

    def marks() -> object:
        graded = json.loads(Path("disk/marks/results.json").read_text())["submissions"]
        return [(each["student"], each["status"], each["score"], [case["verdict"] for case in each["cases"]]) for each in graded]

    start = time.perf_counter()
    assert start_afresh().wait(LONGEST_COMMAND) == 0
    length, undisturbed = time.perf_counter() - start, marks()
    chance = random.Random(1)
    same, cut_short = Counter[str](), 0
    for trial in range(100):
        mishap = (kill, suspend, fill_the_disk)[trial % 3]
        batch = start_afresh()
        time.sleep(chance.random() * length * 0.9)
        mishap(batch.pid, chance)
        cut_short += batch.wait(LONGEST_COMMAND) != 0
        Path("disk/filler").unlink(missing_ok=True)
        again = subprocess.run(command, env=settings, capture_output=True, text=True, timeout=LONGEST_COMMAND)
        if again.returncode == 0 and marks() == undisturbed:
            same[mishap.__name__] += 1
        else:
            print(f"after {mishap.__name__} in trial {trial}: {again.stderr[-300:] if again.returncode else marks()}")
    print(f"of 100 batches that were disturbed, {cut_short} ended early; the next run gave the same marks after: {dict(same)}")
    return sum(same.values()) == 100


def soak_interruptions() -> bool:
    make_suite("ten", 10)
    write_class_in_c("small", 10)
    Path("disk").mkdir()
    # In a namespace, anyone may mount a disk, and it goes when this does.
    return subprocess.run(["unshare", "--map-root-user", "--mount", sys.executable, "-B", __file__, PROJECT, SCRATCH,
                           "interrupt-batches"]).returncode == 0


def with_cases(size: int) -> str:
    make_suite(f"cases-{size}", size)
    return f"check cases-{size} {submission(Path('cases/hilo.cpp'), ('Boom!', 'BOOM!'))}"


def with_students(size: int) -> str:
    make_suite(f"for-{size}", 10)
    write_class_in_c(f"students-{size}", size)
    return f"batch for-{size}-any.yaml students-{size} --out marks-{size} --no-fixes"


def with_lines(size: int) -> str:
    transcript = "".join(f"Number? <<{i}>>\nTwice that is {2 * i}.\n" for i in range(size)) + "Number? <<-1>>\n"
    Path("lines.yaml").write_text(yaml.safe_dump({"cases": [{"name": "long", "transcript": transcript}]}))
    Path("lines.c").write_text(f"""#include <stdio.h>
int main(void) {{
  int n = {size};
  while (printf("Number? ") && scanf("%d", &n) == 1 && n >= 0)
    printf("Twice that is %d.\\n", 2 * n + (n % 7 == 6));
}}""")
    return "check lines.yaml lines.c"


def with_files(size: int) -> str:
    Path(f"files-{size}").mkdir()
    for i in range(size):
        Path(f"files-{size}/part{i}.c").write_text(f"int part{i}(void) {{ return {size}; }}\n")
    calls = "".join(f"  int part{i}(void);\n  sum += part{i}();\n" for i in range(size))
    Path(f"files-{size}/main.c").write_text(f'#include <stdio.h>\nint main(void) {{\n  int sum = 0;\n{calls}  printf("Sum: %d\\n", sum);\n}}\n')
    Path("files.yaml").write_text(f'cases: [{{name: sum, stdout: "sum: {size * size}\\n"}}]')
    return f"check files.yaml files-{size}"


def is_refused_quickly(what: str, arguments: str) -> bool:
    seconds, _, said = measure(f"{GRADER} {arguments} 2>&1; echo $?", 2)
    print(f"{what} is refused in {seconds:.2f} s: {said.splitlines()[0][:110]}")
    return said.endswith("\n2\n") and seconds < 2


def soak_sizes() -> bool:
    """Each program has a fault, so that the explanation grows too."""
    holds = True
    usual: list[tuple[str, int, Callable[[int], str]]] = [
        ("cases", 200, with_cases), ("students", 100, with_students), ("lines", 1000, with_lines), ("files", 10, with_files)]
    for name, size, prepare in usual:
        small, large = (measure(f"timeout {LONGEST_COMMAND} {GRADER} {prepare(each)} || [ $? = 1 ]", 2, f"empty-{next(SERIAL)}")
                        for each in (size, 10 * size))
        print(f"{size} {name}, then {10 * size}: {small[0]:.2f} s and {large[0]:.2f} s ({large[0] / small[0]:.1f} times), "
              f"{small[1]:.0f} MB and {large[1]:.0f} MB")
        holds = holds and large[0] <= 12 * small[0] and large[1] <= 12 * small[1]
    Path("huge.yaml").write_text("cases:\n" + "  - {name: a, stdout: b}\n" * 3_000_000)
    Path("huge.c").write_text("int a;\n" * 1_500_000)
    return all([holds, is_refused_quickly("a suite of 75 MB", "check huge.yaml lines.c"),
                is_refused_quickly("a source file of 10 MB", "check lines.yaml huge.c")])


def soak_fuzz() -> bool:
    return subprocess.run([PROJECT / "ci/fuzz"]).returncode == 0


PARTS = {"load": soak_load, "interruptions": soak_interruptions, "sizes": soak_sizes, "fuzz": soak_fuzz}

if __name__ == "__main__":
    os.chdir(SCRATCH)
    os.environ["GRADER_CACHE"] = str(SCRATCH / "cache")
    os.sched_setaffinity(0, CORES[:2])
    held = [dict(PARTS, **{"interrupt-batches": interrupt_batches})[part]() for part in sys.argv[3:] or PARTS]
    sys.exit(0 if all(held) else 1)
