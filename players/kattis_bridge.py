"""A player that lets a Kattis validator, written in Python, hold the dialogue."""

from __future__ import annotations

import os
import select
import subprocess
import sys
from pathlib import Path

from grader_player import Fail, Program, play

ACCEPTED, REJECTED = 42, 43
# After this many seconds, the validator and the program are taken to be waiting for each other.
PATIENCE = 5


def next_line(replies: int) -> bytes:
    """Empty once the validator has no more to say."""
    line = b""
    while not line.endswith(b"\n"):
        if not select.select([replies], [], [], PATIENCE)[0]:
            raise Fail("Your program waits for input where it should print a line.", title="a wait for input too soon")
        if not (byte := os.read(replies, 1)):
            break
        line += byte
    return line


def tell(judge: subprocess.Popen[bytes], output: str) -> None:
    assert judge.stdin
    try:
        judge.stdin.write(output.encode())
    except BrokenPipeError:
        return  # It has decided already.


def player(program: Program, validator: str, input: str, answer: str, args: str) -> None:
    Path("case.in").write_text(input, encoding="utf-8")
    Path("case.ans").write_text(answer, encoding="utf-8")
    Path("feedback").mkdir()
    command = [sys.executable, "-u", validator, "case.in", "case.ans", "feedback/", *args.split()]
    judge = subprocess.Popen(command, bufsize=0, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
    assert judge.stdout
    tell(judge, program.output)
    while not program.ended and (line := next_line(judge.stdout.fileno())):
        tell(judge, program.type(line.decode(errors="replace").rstrip("\n")))
    judge.communicate()
    if judge.returncode == REJECTED:
        message = Path("feedback/teammessage.txt")
        raise Fail(message.read_text(errors="replace").strip() if message.exists() else "The judge rejected this dialogue.")
    if judge.returncode != ACCEPTED:
        raise RuntimeError(f"the validator ended with status {judge.returncode}")
    if program.exit:
        raise Fail(f"Your program ended with status {program.exit}. It should end with 0.", title="a wrong exit status")


play(player)
