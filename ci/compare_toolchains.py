"""compare_toolchains.py GRADER FOLDER...: grades each faulty program of tests/data with each folder first on the PATH,
and lists where a verdict, or the cause or line of the first mistake, is not what the first folder gives."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import yaml

PROJECT = Path(__file__).resolve().parent.parent


def programs() -> Iterator[tuple[str, str, str]]:
    for file in ("faults.yaml", "logic-faults.yaml"):
        for fault in yaml.safe_load((PROJECT / "tests/data" / file).read_text()):
            source = (PROJECT / "reference" / f"{fault['suite']}.cpp").read_text()
            for edit in fault["edits"]:
                source = source.replace(edit["from"], edit["to"])
            yield fault["name"], fault["suite"], source


def copy_suites(scratch: Path) -> None:
    """An endless loop costs the whole time limit in each case, so the copies have a short one."""
    for folder in ("cases", "reference", "players"):
        shutil.copytree(PROJECT / folder, scratch / folder)
    for suite in scratch.glob("cases/*/suite.yaml"):
        lines = [line for line in suite.read_text().splitlines() if not line.startswith("limits:")]
        suite.write_text("\n".join(["limits: {time: 400ms}", "help: none", *lines, ""]))


def findings(grader: str, tools: str, suite: Path, program: Path) -> dict[str, object]:
    command = [grader, "check", str(suite), str(program), "--format", "json"]
    ran = subprocess.run(command, env={**os.environ, "PATH": f"{tools}:/usr/bin:/bin"}, capture_output=True, text=True)
    if not ran.stdout:
        sys.exit(ran.stderr)
    result = json.loads(ran.stdout)
    if Path(result["toolchain"]["path"]).parent != Path(tools):
        sys.exit(f"{result['toolchain']['path']} was used, and not the compiler in {tools}")
    first = (result["mistakes"] or [{}])[0]
    found = {f"case {case['name']}": case["verdict"] for case in result["cases"]}
    return {"score": result["score"], "cause": first.get("cause"), "line": (first.get("source") or {}).get("line"), **found}


def main(grader: str, usual: str, *others: str) -> bool:
    count = differences = 0
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        copy_suites(scratch)
        for name, suite, source in programs():
            count += 1
            (scratch / "main.cpp").write_text(source)
            wanted, *found = (findings(grader, tools, scratch / "cases" / suite, scratch / "main.cpp") for tools in (usual, *others))
            for tools, got in zip(others, found):
                for key in (key for key in wanted if got[key] != wanted[key]):
                    differences += 1
                    print(f"{name}, {key}: {wanted[key]} with {usual}, {got[key]} with {tools}", flush=True)
    print(f"{count} programs under {len(others) + 1} toolchains: {differences} differences.")
    return differences == 0


if __name__ == "__main__":
    sys.exit(not main(*sys.argv[1:]))
