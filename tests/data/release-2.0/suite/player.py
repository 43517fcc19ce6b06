from grader_player import play


def player(program, number, total):
    assert str(total) in program.type(number), f"The sum is {total}."


play(player)
