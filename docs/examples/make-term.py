"""Writes a made-up term into the current folder: four suites, a folder of clones for each, and term.yaml."""

import os
import subprocess
from datetime import datetime, timedelta
from pathlib import Path

TERM = """name: Autumn
late-days: 2
drop-lowest: 1
assignments:
  - {name: lab1, results: lab1-marks}
  - {name: lab2, results: lab2-marks}
  - {name: lab3, results: lab3-marks}
  - {name: lab4, results: lab4-marks, weight: 2}
students:
  cy-madeup: {extra-days: 2}
  flo-invented: {also: [flo-invented-2], excused: [lab2]}
"""

# Each lab multiplies a number by FACTOR. The figure is the share of its four cases that a program passes.
PROGRAMS = {
    100: 'n = int(input("N? "))\nprint("Result:", FACTOR * n)\n',
    "terse": 'print(f"Result: {int(input(\'N? \')) * FACTOR}")\n',
    75: 'number = max(int(input("N? ")), -5)\nprint(f"Result: {number * FACTOR}")\n',
    50: 'text = input("N? ")\nprint("Result: " + str(abs(FACTOR * int(text))))\n',
    0: 'print("Result:"\n',
    "shared": """def times(value, count):
    pile = []
    while len(pile) < count:
        pile.append(value)  # one more heap
    answer = 0
    for heap in pile:
        answer = answer + heap
    return answer


typed = input("N? ").strip()
if typed.startswith("-"):
    print("Result:", -times(int(typed[1:]), FACTOR))
else:
    print("Result:", times(int(typed), FACTOR))
""",
}

# For each lab, the program and the days by which it is late.
WORK = {
    "ada-example": [(100, 0), (100, 0), (100, 0), (100, 0)],
    "bo-sample": [("shared", 1), ("shared", 2), (100, 1), (75, 0)],
    "cy-madeup": [(75, 2), (100, 3), (50, 0), ("terse", 0)],
    "di-pretend": [(100, 0), (75, 0), None, None],
    "ed-fictional": [("shared", 0), ("shared", 0), (50, 0), (50, 0)],
    "flo-invented": [(0, 1), None, None, None],
    "flo-invented-2": [None, None, (100, 0), (75, 0)],
}


def commit(clone, program, time):
    clone.mkdir(parents=True)
    (clone / "lab.py").write_text(program)
    date = time.isoformat() + "Z"
    settings = dict(os.environ, GIT_AUTHOR_DATE=date, GIT_COMMITTER_DATE=date, GIT_CONFIG_GLOBAL=os.devnull)
    git = ["git", "-c", f"user.name={clone.name}", "-c", f"user.email={clone.name}@example.invalid"]
    for command in (["init", "-q"], ["add", "lab.py"], ["commit", "-qm", "Hand in"]):
        subprocess.run(git + command, cwd=clone, env=settings, check=True)


Path("term.yaml").write_text(TERM)
for index in range(4):
    lab, factor, due = f"lab{index + 1}", index + 2, datetime(2025, 9, 5, 17) + timedelta(weeks=index)
    cases = "".join(f'  - {{name: n{n}, transcript: "N? <<{n}>>\\nResult: {factor * n}\\n"}}\n' for n in (2, 5, -3, -7))
    Path(f"{lab}.yaml").write_text(f"total: {20 if lab == 'lab4' else 10}\n"
                                   f"late: {{due: {due:%Y-%m-%d %H:%M} UTC, per-day: 10%}}\ncases:\n{cases}")
    for student, work in WORK.items():
        if work[index]:
            program, days = work[index]
            commit(Path(lab, f"{lab}-{student}"), PROGRAMS[program].replace("FACTOR", str(factor)),
                   due + timedelta(days=days, hours=-2))
