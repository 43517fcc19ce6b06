"""Playing a guessing game, whatever its words, with the secret chosen through `rand`."""

from __future__ import annotations

import re
from typing import Callable, Iterable, TypeVar

import prompts
from grader_player import Fail, Program, Review
from wording import Reading, Sense, read, sentences, shape

Option = TypeVar("Option")

LARGEST_DRAW = 2**31 - 1
MOST_QUESTIONS = 8
# How two limits are typed where one prompt asks for both. None is a line each.
SEPARATORS = (None, " ", ",", "-")


def first_that_works(options: Iterable[Option], attempt: Callable[[Option], object]) -> Option:
    """If none does, the first is tried again, so that its dialogue is the one shown."""
    listed = list(options)
    for option in listed[:None if len(listed) > 1 else 0]:
        try:
            attempt(option)
            return option
        except (Fail, Review):
            continue
    attempt(listed[0])
    return listed[0]


class Game:
    def __init__(self, program: Program, low: int, high: int, asks_for_limits: bool) -> None:
        self.program = program
        self.low, self.high = low, high
        self.asks_for_limits = asks_for_limits
        self.separator: str | None = None
        self.upper_comes_first = False
        self.has_a_choice_of_style = False
        # Which of a menu's choices to take, and how many there were.
        self.choice = 0
        self.choices = 1
        # Once that is known, a game that ends before its guesses are used up has been won.
        self.outlasts_a_miss = False
        self.question = ""
        self.opening = ""
        self.is_over = False
        # The advice on each guess of this game, which a program may print again.
        self.told: dict[int, Sense] = {}

    @property
    def size(self) -> int:
        return self.high - self.low + 1

    def draw_for(self, secret: int) -> int:
        """It gives that secret by remainder, and about the same by scaling."""
        step = secret - self.low
        rough = (2 * step + 1) * LARGEST_DRAW // (2 * self.size)
        return rough - rough % self.size + step

    def start(self, draws: list[int], **more: int) -> None:
        self.program.restart(rand=draws, **more)
        self.reach_first_guess()
        self.opening = self.program.dialogue

    def reach_first_guess(self) -> None:
        program = self.program
        limits = {"lower": self.low, "upper": self.high} if self.asks_for_limits else {}
        self.is_over = False
        self.told = {}
        for _ in range(MOST_QUESTIONS):
            if program.ended:
                raise Fail("Your program ended before it read a guess.", title="an early end")
            output = program.output
            if (answer := prompts.small_talk(output)) is not None:
                if not program.type(answer) and not answer and not program.ended:
                    program.type("y")
            elif choices := prompts.choices_in(output, 0 if self.asks_for_limits else self.high):
                self.choices = max(self.choices, len(choices))
                program.type(choices[self.choice % len(choices)])
            elif prompts.asks_to_go_on(output) and not prompts.asks_for_a_guess(output) and not prompts.limits_asked(output):
                # It may be "Shall we play?", or "Shall we use the default range?".
                self.choices = max(self.choices, 2)
                program.type((prompts.answers(output, self.choice % 2 == 0) or ["y"])[0])
            elif limits:
                self.give_a_limit(limits)
            else:
                self.question = shape(prompts.question_in(output))
                return
        raise Review("The program asks questions that could not be answered.")

    def give_a_limit(self, limits: dict[str, int]) -> None:
        asked = [name for name in prompts.limits_asked(self.program.output) if name in limits]
        self.has_a_choice_of_style |= len(limits) == 2 and len(asked) != 1
        # "The upper and lower limit" is a way of speaking, and need not be the order.
        names = (asked or sorted(limits))[::-1 if self.upper_comes_first and len(asked) != 1 else 1]
        if len(limits) == 2 and len(names) == 2 and self.separator:
            self.program.type(self.separator.join(str(limits.pop(name)) for name in names))
        else:
            typed = limits.pop(names[0])
            reading = read(self.program.type(typed), typed)
            if reading.sense in (Sense.LOW, Sense.HIGH) and re.search(r"\btoo\b", reading.words, re.I) and not asked:
                raise Fail("Your program takes a guess here. It should first ask for a lower and an upper limit.", title="no limits")

    def guess(self, number: int) -> Reading:
        program = self.program
        reading = read(program.type(number), number, self.opening, self.told)
        self.told[number] = reading.sense
        if program.crashed:
            raise Fail()
        if not self.asks_for_limits and reading.sense in (Sense.LOW, Sense.HIGH) and not program.ended and prompts.offers_another_guess(program.output):
            program.type(prompts.answers(program.output, True)[0])
        asks_anew = self.asks_for_limits and self.asks_as_at_the_start()
        asks_as_before = shape(prompts.question_in(program.output)) == self.question
        asks_what_next = not asks_as_before and (asks_anew or prompts.asks_to_go_on(program.output) or prompts.asks_for_enter(program.output))
        self.is_over = reading.sense is Sense.WIN or program.ended or asks_what_next
        if reading.sense is Sense.NONE and self.is_over and self.outlasts_a_miss and reading.words and not prompts.asks_to_go_on(reading.words):
            return Reading(Sense.WIN, reading.words)
        if reading.sense is Sense.BOTH and not reading.is_doubtful:
            raise Fail(f"Your program says both that {number} is too low and that it is too high.", title="false advice", about=reading.words)
        return reading

    def asks_as_at_the_start(self) -> bool:
        question = prompts.question_in(self.program.output)
        return bool(prompts.limits_asked(self.program.output)) and any(word in question for word in ("limit", "bound", "range")) and "guess" not in question

    def first_guess(self, draws: list[int], number: int, **more: int) -> Reading:
        self.start(draws, **more)
        return self.guess(number)

    def learn(self) -> None:
        """Finds how to give the limits, and makes sure that the advice can be followed."""
        def attempt(style: tuple[int, str | None, bool]) -> None:
            self.choice, self.separator, self.upper_comes_first = style
            self.try_both_sides()

        try:
            attempt((0, None, False))
        except (Fail, Review):
            ways = [(each, False) for each in SEPARATORS] + [(None, True), (" ", True)] if self.has_a_choice_of_style else [(None, False)]
            try:
                first_that_works([(choice, *way) for choice in range(self.choices) for way in ways], attempt)
            except Fail:
                if self.program.crashed or re.search(r"\b(?:guess\w*|number|enter|the|your|limit|range)\b", self.program.dialogue, re.I) or not re.search(r"\w{4}", self.program.dialogue):
                    raise
                raise Review("The program's questions are not in English, so they may have been answered wrongly.")

    def try_both_sides(self) -> None:
        draws = [self.draw_for((self.low + self.high) // 2)]
        small, large = self.low + 1, self.high - 1
        below, below_text = self.first_guess(draws, small), self.program.output
        self.outlasts_a_miss = not self.is_over
        if self.is_over:
            self.start(draws)
        above = self.guess(large)
        senses = (below.sense, above.sense)
        if senses in ((Sense.LOW, Sense.HIGH), (Sense.WIN, Sense.HIGH), (Sense.LOW, Sense.WIN)):
            return
        if senses == (Sense.HIGH, Sense.LOW):
            message = f"Your program says that {small} is too high and that {large} is too low. It is the other way round."
            if below.is_doubtful or above.is_doubtful:
                raise Review(f'It is not clear whether "{above.words}" is about the guess or the secret.', about=above.words)
            raise Fail(message, title="false advice", about=above.words)
        if below.sense is above.sense and below.sense in (Sense.LOW, Sense.HIGH):
            self.require_within_limits(draws)
        if list(map(shape, sentences(below_text))) == list(map(shape, sentences(self.program.output))):
            raise Fail(f"Your program gives the same reply to {small} and to {large}. It should say whether a guess is too low or too high.",
                       title="no advice", about=above.words)
        for reading, text, number, due in ((below, below_text, small, Sense.LOW), (above, self.program.output, large, Sense.HIGH)):
            if reading.sense is not due and (reading.sense in (Sense.LOW, Sense.HIGH, Sense.WIN) or not reading.words) and not reading.is_doubtful:
                self.expect(self.first_guess(draws, number), due, number)
        raise Review("It is not clear which reply means too low, and which too high.", about=above.words)

    def require_within_limits(self, draws: list[int]) -> None:
        self.check_edge(self.first_guess(draws, self.low), self.low)
        self.check_edge(self.first_guess(draws, self.high), self.high)

    def check_edge(self, reading: Reading, number: int) -> None:
        if (number, reading.sense) in ((self.low, Sense.HIGH), (self.high, Sense.LOW)):
            side = "below" if number == self.low else "above"
            raise Fail(f"Your program says that {number} is {reading.sense.value}. So its secret can be {side} {number}, or its advice is false. "
                       f"The secret must be from {self.low} to {self.high}.", title=f"a secret {side} the range")

    def expect(self, reading: Reading, due: Sense, number: int) -> None:
        if reading.sense is due:
            return
        if reading.is_doubtful or (reading.sense is Sense.NONE and reading.words and not prompts.asks_to_go_on(reading.words)):
            raise Review(f'{number} is {due.value}, and it is not clear whether "{reading.words}" says so.', about=reading.words)
        said = "does not say so" if reading.sense is Sense.NONE else f"says that it is {reading.sense.value}"
        raise Fail(f"The guess {number} is {due.value}, but your program {said}.", about=reading.words,
                   title="a win that is not announced" if due is Sense.WIN else "false advice")

    def halve(self, ask: Callable[[int], Reading], first: int | None = None) -> int:
        """Follows the advice to the secret."""
        least, most = self.low, self.high
        number = (least + most) // 2 if first is None else first
        while (reading := ask(number)).sense is not Sense.WIN:
            self.check_edge(reading, number)
            if reading.sense not in (Sense.LOW, Sense.HIGH):
                self.expect(reading, Sense.WIN, number)
            least, most = (number + 1, most) if reading.sense is Sense.LOW else (least, number - 1)
            if least > most:
                raise Fail(f"By your program's advice, {most} is too low and {least} is too high, so the game cannot be won. "
                           "Keep one secret for the whole game, and check how a right guess is told.", title="a game that cannot be won")
            number = (least + most) // 2
        return number

    def find_secret(self, draws: list[int]) -> int:
        """By first guesses alone, since a program may allow no more."""
        def ask(number: int) -> Reading:
            # Whether a win is well told is for one case to charge, and not for all.
            reading = self.first_guess(draws, number)
            if reading.sense in (Sense.LOW, Sense.HIGH, Sense.WIN):
                return reading
            sides = [self.first_guess(draws, each).sense for each in (number - 1, number + 1)]
            return Reading(Sense.WIN) if sides == [Sense.LOW, Sense.HIGH] else self.first_guess(draws, number)

        return self.halve(ask, self.low + draws[0] % self.size)
