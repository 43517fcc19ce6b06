from dataclasses import dataclass

PASS_MARK = 50


@dataclass
class Summary:
    mean: float
    passes: int


def mean(marks):
    if not marks:
        raise ValueError("no marks")
    whole = 0
    for mark in marks:
        whole += mark
    return whole / len(marks)


def summary(marks):
    passed = [mark for mark in marks if mark >= PASS_MARK]
    return Summary(mean(marks), len(passed))


def verdict(mark):
    word = "pass" if mark >= PASS_MARK else "fail"
    return word, "mark " + str(mark)
