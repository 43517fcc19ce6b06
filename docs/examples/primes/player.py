import re
from grader_player import play


def player(program, number, factors):
    reply = program.type(number)
    shown = [int(each) for each in re.findall(r"\d+", reply) if int(each) != number]
    assert sorted(shown) == factors, f"The prime factors of {number} are {factors}, but your program shows {shown}."


play(player)
