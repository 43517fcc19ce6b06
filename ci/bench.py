"""The measurements of ci/bench."""

import json
import os
import random
import re
import shutil
import statistics
import subprocess
import sys
import time
from pathlib import Path
from typing import Callable

import yaml

from class_workloads import TASKS, Task
from command_times import time_commands
from course_workloads import CHECKS, COURSES, Course
from workloads import (BUILD_ERRORS, CORES, FAULTS, FLOODS, GRADER, INCLUDES, LOOPS, NO_EDIT, PROJECT, REFERENCE, SCRATCH, SERIAL, Edit,
                       make_suite, measure, submission)

FIRST_RELEASE = "75cfe67"

# loop.sh CASES PROGRAM [SOURCE]. It links Microsoft's rand(), or no program would pass.
LOOP = """
[ -z "$3" ] || g++ "$3" rand.o -o "$2" 2>/dev/null || exit 0
exec sh cases.sh "$1" "$2.out" "$2"
"""
# cases.sh CASES OUTPUT COMMAND... It cuts output at 1 MB, or a faulty program could fill the disk.
CASES = """
cases=$1 output=$2
shift 2
ulimit -f 2048
for input in "$cases"/*.in; do
  timeout 2 "$@" <"$input" >"$output"
  cmp -s "$output" "${input%.in}.out" || echo failed
done
"""


def passing_loop(arguments: str) -> float:
    seconds, _, failures = measure(f"sh loop.sh {arguments}", 1)
    assert not failures
    return seconds


def row(name: str, ours: float, theirs: float, target: float) -> None:
    verdict = "met" if ours / theirs <= target else "MISSED"
    print(f"{name:<46}{ours:8.3f} s{theirs:9.3f} s{ours / theirs:7.2f}   {target:.2f} {verdict}", flush=True)


def compare(name: str, ours: Callable[[], float], theirs: Callable[[], float], target: float, rounds: int) -> None:
    pairs = [(ours(), theirs()) for _ in range(rounds)]
    row(name, statistics.median(pair[0] for pair in pairs), statistics.median(pair[1] for pair in pairs), target)


def check_source(suite: str = "forty", cache: str = "cache") -> float:
    return measure(f"{GRADER} check {suite} {submission(Path('one/hilo.cpp'))}", 1, cache)[0]


def bench_check() -> None:
    def loop() -> float:
        return passing_loop("forty one/program one/hilo.cpp")

    compare("first check, empty cache", lambda: check_source(cache=f"empty-{next(SERIAL)}"), loop, 1.5, 5)
    for _ in range(8 * len(INCLUDES)):
        check_source()
    compare("check of new source, 40 cases, one core", check_source, loop, 0.3, 15)
    suite = yaml.safe_load(Path("forty/suite.yaml").read_text())
    del suite["rules"]
    Path("no-rules.yaml").write_text(yaml.safe_dump(suite, width=10**6))
    compare("the same, against a check without rules", check_source, lambda: check_source("no-rules.yaml"), 1.15, 16)


def bench_built() -> None:
    make_suite("many", 400)
    subprocess.run(["g++", submission(Path("one/hilo.cpp")), "rand.o", "-o", "one/built"], check=True)
    compare("check of a built program, 400 cases, one core", lambda: measure(f"{GRADER} check many one/built", 1)[0],
            lambda: passing_loop("many one/built"), 0.35, 5)


def bench_runtime(name: str, source: str, build: str, command: str) -> None:
    text = (PROJECT / "tests/programs" / source).read_text()

    def check() -> float:
        Path(source).write_text(re.sub(r"\bplay\(", f"play{next(SERIAL)}(", text))
        return measure(f"{GRADER} check forty-any.yaml {source}", 1)[0]

    def loop() -> float:
        seconds, _, failures = measure(f"{build} && sh cases.sh forty result {command}", 1)
        assert not failures
        return seconds

    for _ in range(2):
        check()
    compare(f"{name}, 40 cases, one core", check, loop, 0.35, 5)


def bench_python() -> None:
    bench_runtime("Python", "hilo.py", "true", "/usr/bin/python3 hilo.py")


def bench_java() -> None:
    bench_runtime("Java, with the build", "Hilo.java", "javac Hilo.java", "java Hilo")


def bench_silent() -> None:
    source = submission(Path("silent/hilo.cpp"), LOOPS[0])
    ours = measure(f"{GRADER} check forty {source} || [ $? = 1 ]", 1)[0]
    row("a silent loop in each of 40 cases, one core", ours, measure(f"sh loop.sh forty silent/program {source}", 1)[0], 0.1)


def bench_calls() -> None:
    example = PROJECT / "docs/examples/numbers"
    calls = [call for n in range(10) for call in
             (f"gcd({12 * n + 6}, 18)", f"gcd({n + 1}, 0)", f"digit_sum({977 * n})", f"mean({{1, 2, {n}}})")]
    cases = [{"name": f"call-{i}", "call": call} for i, call in enumerate(calls)]
    Path("calls.yaml").write_text(yaml.safe_dump({"reference": str(example / "solution.cpp"), "cases": cases}))

    def check() -> float:
        Path("numbers.cpp").write_text((example / "solution.cpp").read_text() + f"int serial = {next(SERIAL)};\nint main() {{}}\n")
        return measure(f"{GRADER} check calls.yaml numbers.cpp", 1)[0]

    for _ in range(3):
        check()
    compare("40 calls, against one plain compile", check, lambda: measure("g++ numbers.cpp -o numbers", 1)[0], 1.5, 9)
    for course in COURSES[:2]:
        time_calls_against(course)


def time_calls_against(course: Course) -> None:
    task = Path(f"{course.framework}-calls")
    course.write_suite(task, 2 * CHECKS)
    cases = [{"name": f"call-{i}", "call": call, "returns": value} for i, (call, value) in enumerate(2 * CHECKS)]
    (task / "calls.yaml").write_text(yaml.safe_dump({"cases": cases}))

    def check() -> float:
        folder = task / str(next(SERIAL))
        course.write_program(folder, next(SERIAL), False)
        return measure(f"{GRADER} check {task}/calls.yaml {folder}", 1)[0]

    def by_hand() -> float:
        return measure(f"cd {task} && cp solution/* . && rm -rf __pycache__ && {course.by_hand}", 1)[0]

    for _ in range(2):
        check()
    compare(f"40 calls, against {course.framework}, one core", check, by_hand, 0.5, 9)


def time_class(task: Task, size: int, has_a_loop: bool) -> None:
    suite, students = Path(f"task-{next(SERIAL)}"), Path(f"class-{next(SERIAL)}")
    task.write_suite(suite, 20)
    for index in range(size):
        task.write_program(students / f"student-{index}", next(SERIAL), task.edit_for(index, has_a_loop))
    start, marked = time.perf_counter(), 0.0
    with subprocess.Popen([GRADER, "batch", suite, students, "--out", f"marks-{next(SERIAL)}"], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE,
                          env=dict(os.environ, GRADER_CACHE=str(SCRATCH / f"empty-{next(SERIAL)}")),
                          preexec_fn=lambda: os.sched_setaffinity(0, CORES[:2])) as grader:
        for line in grader.stderr or ():
            marked = time.perf_counter() - start if line.startswith(b"The marks are ready") else marked
    explained = time.perf_counter() - start
    assert grader.returncode == 0 and marked > 0
    Path("student.sh").write_text(f"cd $1 && {task.build} 2>log && sh ../../cases.sh ../../{suite} output {task.run} 2>log || echo failed\n")
    loop = measure(f"ls -d {students}/* | xargs -P 2 -n 1 sh student.sh", 2)[0]
    row(f"{size} in {task.language}{', with endless loops' * has_a_loop}: the marks", marked, loop, 0.4)
    row("and the explanations", explained, loop, 0.4)


def bench_classes(size: int, *with_loops: bool) -> None:
    for has_a_loop in with_loops:
        for task in TASKS:
            time_class(task, size, has_a_loop)


def bench_commands() -> None:
    for task in TASKS:
        time_commands(task)


def bench_suspects() -> None:
    shutil.copytree(PROJECT / "cases/hilo", "quiet/cases/hilo")
    shutil.copytree(PROJECT / "reference", "quiet/reference")
    with Path("quiet/cases/hilo/suite.yaml").open("a") as suite:
        suite.write("\nhelp: none\n")

    def check(suite: str, edits: list[dict[str, str]]) -> float:
        text = REFERENCE
        for edit in edits:
            text = text.replace(edit["from"], edit["to"])
        Path("hilo.cpp").write_text(text + f"int serial{next(SERIAL)}() {{ return 0; }}\n")
        return measure(f"{GRADER} check {suite} hilo.cpp || [ $? = 1 ]", 2)[0]

    for _ in range(3):
        check("hilo", [])
    faults = yaml.safe_load((PROJECT / "tests/data/logic-faults.yaml").read_text())
    added = sorted(check("hilo", fault["edits"]) - check("quiet/cases/hilo", fault["edits"]) for fault in faults[::2])
    print(f"suspects add to a failing check: {statistics.median(added):.2f} s, at worst {added[-1]:.2f} s; the target is 2 s")
    print(f"and to a passing one: {statistics.median(check('hilo', []) - check('quiet/cases/hilo', []) for _ in range(9)):.3f} s")


def a_third_wrong(index: int) -> Edit:
    return FAULTS[index // 3 % len(FAULTS)] if index % 3 == 0 else NO_EDIT


def real_mix(index: int) -> Edit:
    """Of every 60: 20 are wrong, 3 loop, 3 flood and 6 do not build."""
    if index % 3 == 0:
        return a_third_wrong(index)
    place = index % 60
    if place in (1, 22, 43):
        return LOOPS[place // 21]
    if place in (2, 23, 44):
        return FLOODS[place // 21]
    return BUILD_ERRORS[place % 2] if place in (4, 13, 25, 34, 46, 55) else NO_EDIT


def grade_class(size: int, *options: str, edit_of: Callable[[int], Edit] = a_third_wrong) -> tuple[float, float]:
    """Seconds, and the peak megabytes of the grader's own process."""
    for i in range(size):
        submission(Path(f"class-{size}/student-{i}/hilo.cpp"), edit_of(i))
    start, peak = time.perf_counter(), 0.0
    with subprocess.Popen([GRADER, "batch", "forty", f"class-{size}", "--out", f"marks-{size}", *options], stdout=subprocess.DEVNULL,
                          stderr=subprocess.DEVNULL, env=dict(os.environ, GRADER_CACHE=str(SCRATCH / f"cache-{size}")),
                          preexec_fn=lambda: os.sched_setaffinity(0, CORES[:2])) as grader:
        while grader.poll() is None:
            found = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{grader.pid}/status").read_text())
            peak = int(found[1]) / 1024 if found else peak
            time.sleep(0.05)
    assert grader.returncode == 0
    return time.perf_counter() - start, peak


def afresh(*options: str, edit_of: Callable[[int], Edit] = a_third_wrong) -> tuple[float, float]:
    for folder in ("marks-200", "cache-200"):
        shutil.rmtree(folder, ignore_errors=True)
    return grade_class(200, *options, edit_of=edit_of)


def loop_over_the_class() -> float:
    seconds = measure("ls -d class-200/* | xargs -P 2 -I @ sh loop.sh forty @/program @/hilo.cpp", 2)[0]
    subprocess.run("rm class-200/*/program*", shell=True, check=True)
    return seconds


def bench_mix() -> None:
    row("batch of 200, a real mix, two cores", afresh(edit_of=real_mix)[0], loop_over_the_class(), 0.2)


def bench_batch() -> None:
    quick = afresh("--no-fixes")[0]
    seconds, peak = afresh()
    loop = loop_over_the_class()
    row("batch of 200, empty cache, two cores", seconds, loop, 0.6)
    row("the same with --no-fixes", quick, loop, 0.6)
    suite = Path("forty/suite.yaml")
    original = suite.read_text()
    times = []
    for games in (-7, -8, -9):
        edited = yaml.safe_load(original)
        first = edited["cases"][0]
        players = re.findall(r"\(2-4\)\? <<(\d)>>\nHow many games", first["transcript"])[0]
        refusal = f"How many games? <<{games}>>\nAt least {players} games! Try again.\n"
        first["transcript"] = first["transcript"].replace("How many games?", refusal + "How many games?", 1)
        suite.write_text(yaml.safe_dump(edited, width=10**6))
        times.append(measure(f"{GRADER} batch forty class-200 --out marks-200", 2, "cache-200")[0])
    suite.write_text(original)
    row("the same after one case was edited", statistics.median(times), loop, 0.05)
    print(f"batch of 200: the grader's peak memory is {peak:.0f} MB")


def bench_growth() -> None:
    seconds, peak = grade_class(2000, "--no-fixes")
    print(f"batch of 2,000: {seconds:.0f} s, {seconds / 2:.0f} ms each; the grader's peak memory is {peak:.0f} MB")


def own_version(seed: int) -> str:
    """The reference under other names, with lines of its own. A class of near copies is the slowest to compare."""
    chance = random.Random(seed)

    def word() -> str:
        return "".join(chance.choices("abcdefghijklmnopqrstuvwxyz", k=chance.randint(3, 9)))

    def with_more(end: re.Match[str]) -> str:
        steps = " ".join(f"{chance.choice('+-*/%^&|')} {chance.randint(1, 99)}" for _ in range(chance.randint(1, 5)))
        return f";\n    std::cerr << (rand() {steps});  // {word()} {word()}\n" if chance.random() < 0.3 else end.group()

    text = re.sub(r";\n(?=    )", with_more, REFERENCE)
    for name in sorted(set(re.findall(r"\b(?:int|void|bool) (?!main)(\w+)", REFERENCE))):
        text = re.sub(rf"\b{name}\b", word(), text)
    return text


def bench_similarity() -> None:
    for folder, seeds in (("now", range(2000)), ("before", range(1999, 11_999))):
        Path(folder).mkdir()
        for seed in seeds:
            Path(folder, f"s{seed}.cpp").write_text(own_version(seed))
    seconds, peak, found = measure(f"{GRADER} similarity now --against before --format json", 2)
    assert json.loads(found)["pairs"][0]["a"] == "s1999", "the one copy is not first"
    print(f"similarity of 2,000 against 10,000: {seconds:.1f} s, {peak:.0f} MB; the targets are 30 s and 1024 MB")


def bench_marks() -> None:
    grade_class(500)
    again = f"{GRADER} batch forty class-500 --out marks-500 --rubric rubric.yaml"
    rubrics, decisions = [], []
    for deduction in (1, 2, 3, 4, 5):
        Path("rubric.yaml").write_text(f"total: 100\nslips: {{deduct: {deduction}}}\nmanual: [{{name: style, points: {deduction}}}]")
        rubrics.append(measure(again, 2, "cache-500")[0])
    for points in (1, 2, 3, 4, 5):
        Path("marks-500/adjustments.csv").write_text(f"student,item,value\n*,manual:style,{points}\n")
        decisions.append(measure(again, 2, "cache-500")[0])
    for change, times in (("rubric", rubrics), ("decision", decisions)):
        print(f"500 marked afresh after a new {change}: {statistics.median(times):.2f} s, at worst {max(times):.2f} s; the target is 2 s")


def bench_term() -> None:
    """One class is graded, and its folder stands for each assignment. Its few programs make that quick, and make many pairs."""
    programs = [submission(Path(f"term-programs/{i}.cpp"), a_third_wrong(i)) for i in range(18)]
    for i in range(1000):
        Path(f"term-class/student-{i}").mkdir(parents=True)
        shutil.copy(programs[i % 18], f"term-class/student-{i}/hilo.cpp")
    Path("term-rubric.yaml").write_text("total: 100\nslips: {deduct: 2}\nlate: {due: 2025-03-04 12:00, per-day: 10%}")
    measure(f"{GRADER} batch forty term-class --out term-marks --rubric term-rubric.yaml --no-fixes", 2)
    for lab in range(15):
        shutil.copytree("term-marks", f"term-{lab}", copy_function=os.link)
        late = "".join(f"student-{i},handed-in,2025-03-0{5 + i % 3} 10:00\n" for i in range(lab % 5, 1000, 5))
        Path(f"term-{lab}/adjustments.csv").write_text("student,item,value\n*,handed-in,2025-03-04 10:00\n" + late)
    assignments = [{"name": f"lab{lab}", "results": f"term-{lab}"} for lab in range(15)]
    Path("term.yaml").write_text(yaml.safe_dump({"late-days": 3, "drop-lowest": 1, "assignments": assignments}))
    runs = [measure(f"{GRADER} term term.yaml --out gradebook", 2) for _ in range(5)]
    assert runs[0][2].startswith("Totals for 1000 of 1000"), runs[0][2]
    print(f"a term of 1,000 over 15 assignments: {statistics.median(run[0] for run in runs):.1f} s, {runs[0][1]:.0f} MB; the target is 5 s")


def bench_start() -> None:
    runs = [measure(f"{GRADER} --version", 1) for _ in range(21)]
    idle = statistics.median(measure("/bin/true", 1)[0] for _ in range(21))
    print(f"start-up: {1000 * (statistics.median(run[0] for run in runs) - idle):.1f} ms, {runs[0][1]:.0f} MB")


def bench_hunt() -> None:
    Path("cases/hilo").mkdir(parents=True)
    shutil.copytree(PROJECT / "reference", "reference")
    shutil.copy(PROJECT / "cases/hilo/suite.yaml", "cases/hilo")
    faults = yaml.safe_load((PROJECT / "tests/data/logic-faults.yaml").read_text())
    missed, times = [], []
    for fault in faults:
        text = REFERENCE
        for edit in fault["edits"]:
            text = text.replace(edit["from"], edit["to"])
        Path("faulty.cpp").write_text(text)
        seconds, _, found = measure(f"{GRADER} hunt cases/hilo faulty.cpp || true", 2)
        times.append(seconds)
        if "differs from the reference" not in found:
            missed.append(fault["name"])
    print(f"hunt: {len(faults) - len(missed)} of {len(faults)} found, in a median of {statistics.median(times):.1f} s; missed: {missed}")


def bench_audit() -> None:
    Path("release").mkdir()
    subprocess.run(f"git -C {PROJECT}/ci/.. archive {FIRST_RELEASE} | tar -xC release && cmake -S release -B release/build && "
                   f"cmake --build release/build --target grader -j {len(CORES)}", shell=True, check=True, stdout=subprocess.DEVNULL)

    def audit(grader: Path | str) -> float:
        return measure(f"{grader} audit hilo", 2, f"empty-{next(SERIAL)}")[0]

    compare("audit of hilo, against the first release", lambda: audit(GRADER), lambda: audit("release/build/bin/grader"), 1 / 3, 3)


def bench_frameworks() -> None:
    for course in COURSES:
        task, students = Path(course.framework), Path(f"{course.framework}-class")
        course.write_suite(task, CHECKS)
        for index in range(50):
            course.write_program(students / f"student-{index}", next(SERIAL), index % 3 == 0)
        batch = f"{GRADER} batch {task} {students} --out marks-{{}}"
        times = [measure(batch.format(next(SERIAL)) + option, 2, f"empty-{next(SERIAL)}")[0] for option in ("", " --no-fixes")]
        Path("by-hand.sh").write_text(f"cp {task / course.tests_file} $1 && cd $1 && {{ {course.by_hand}; }} >log 2>&1 || echo failed\n")
        loop, _, failures = measure(f"ls -d {students}/* | xargs -P 2 -n 1 sh by-hand.sh", 2)
        assert failures.count("failed") == 17
        row(f"{course.framework}, a class of 50, a third wrong", times[0], loop, 0.5)
        row("the same with --no-fixes", times[1], loop, 0.5)


def bench_web() -> None:
    programs = " ".join(str(submission(Path(f"web-{i}/hilo.cpp"))) for i in range(5))
    lines = measure(f"{PROJECT}/ci/compare-web hilo {programs}", 2)[2].splitlines()[:-1]
    assert all(line.endswith("the same") for line in lines[1:]), lines
    times = [float(line.split()[0]) for line in lines[1:]]
    print(f"in Chromium, {lines[0]}; the target is 30 MB")
    print(f"a new Hi-Lo on 92 cases: {statistics.median(times):.1f} s, at worst {max(times):.1f} s; the target is 4 s")


ROWS: dict[str, Callable[[], None]] = {
        "start": bench_start, "check": bench_check, "built": bench_built, "python": bench_python, "java": bench_java,
        "silent": bench_silent, "calls": bench_calls, "suspects": bench_suspects, "batch": bench_batch, "mix": bench_mix,
        "marks": bench_marks, "hunt": bench_hunt, "audit": bench_audit, "growth": bench_growth, "similarity": bench_similarity,
        "frameworks": bench_frameworks, "web": bench_web, "term": bench_term, "classes": lambda: bench_classes(20, False, True),
        "commands": bench_commands, "large-classes": lambda: bench_classes(200, False),
        "large-loops": lambda: bench_classes(200, True)}

if __name__ == "__main__":
    os.chdir(SCRATCH)
    Path("loop.sh").write_text(LOOP)
    Path("cases.sh").write_text(CASES)
    subprocess.run(["gcc", "-O2", "-c", PROJECT / "reference/microsoft_rand.c", "-o", "rand.o"], check=True)
    make_suite("forty", 40)
    print(f"{'':<46}{'grader':>10}{'loop':>11}{'ratio':>7}   target")
    for chosen in sys.argv[3:] or ROWS:
        ROWS[chosen]()
