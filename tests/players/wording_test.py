"""How the bundled players read replies and prompts."""

import re
import unittest

import prompts
from wording import Sense, read

# Each is the reply to the guess 40. Where it says low, the one with the words swapped must say high.
TOO_LOW = """Too low. Try again.|too small|TOO LOW!!!|Your guess is low|LOW|Higher!|Go higher|Guess higher.|Try a bigger number
Higher number please!|The secret number is higher...|My number is greater than 40|The answer is bigger than 40 Try again
Your guess is less than the secret number.|Your number is smaller than my number|40 is too low. Try again|It's higher than that
The number is greater than your guess|You guessed too small!|Not correct, too low|Wrong! The correct number is higher.
Too low! Try a bit bigger!You have 3 lives left!|The target number is largerEnter your guess|Your guess is lesser than the secret number!
That's a bit low, you have 3 more tries|Not high enough|Your guess is below the number|Enter a larger number: |You are too low
Sorry, your guess was to low.|The number you entered is smaller than the random number|The number I am thinking of is higher than 40
You need to guess higher|Oops! 40 is less than 57|Think bigger|Your guess is lower than the actual number|Hint: the number is more than 40
Nope, go up|Guess is too low. Guess between 41 and 100|The number you are looking for is higher|Your guess, 40, is too low.
Sorry, the number is higher|You guessed low|Secret number is greater than the number you guessed|Aim higher|Increase your guess
Too low, game over. The number was 57|Your guess is smaller|Entered number is less than the secret number|You are below the number
The number is higher than 40.|Your guess is too low, try a higher number|Almost! A little higher|Your answer is too low
Your answer is lower than the correct answer|Random number is larger than your number|UserNumber is less than SecretNumber
Your guess is lower than the number I was thinking of|Try again! You guessed too low|You entered a lower number|Way too low"""
OPPOSITES = [("low", "high"), ("small", "big"), ("smaller", "larger"), ("lesser", "greater"), ("less", "more"), ("lower", "higher"),
             ("smaller", "bigger"), ("below", "above"), ("down", "up"), ("decrease", "increase")]
WINS = """Excellent! You guessed the number!|CORRECT!|That's right|You got it|Well Done!|Congrats! You are awesome!|You win
Your guess is equal to the secret number.|40 is correct. You win!|Yes! It was 40|You found the number in less than 10 tries
Bingo|Congratulations, that is a new high score|You guessed it in 3 tries|You have guessed correctly|Right!|Hurray
Good job! You guessed my number in 2 guesses!|You guessed right. Play again? (yes/no)|Your guess matches|That is the number!
Correct! You did not need more tries|You have won|YOU GUESSED THE NUMBER|The number is 40. You are correct
You got it, no more guesses needed.|I can't believe you guessed it!|After all those wrong guesses, you found it.|You got it, I lose!"""
NO_WINS = """Not correct|That isn't right|Incorrect|Wrong, try again|Sorry, the correct number was 57|You didn't get it
You did not win|Would you like to play again (yes/no)?|Higher or lower?|You have not guessed the number|Better luck next time
Sorry, you guessed the wrong number|That's the wrong one"""


def phrases(text):
    return text.replace("\n", "|").split("|")


def reversed_advice(phrase):
    swaps = {**{b: a for a, b in OPPOSITES}, **dict(OPPOSITES)}
    return re.sub(r"[A-Z]?[a-z]+|[A-Z]+", lambda word: swaps.get(word[0].lower(), word[0]), phrase)


class Replies(unittest.TestCase):
    def test_advice_is_read_either_way(self):
        self.assertEqual([each for each in phrases(TOO_LOW) if read(each, 40).sense is not Sense.LOW], [])
        self.assertEqual([each for each in map(reversed_advice, phrases(TOO_LOW)) if read(each, 40).sense is not Sense.HIGH], [])

    def test_a_win_is_told_from_its_denial(self):
        self.assertEqual([each for each in phrases(WINS) if read(each, 40).sense is not Sense.WIN], [])
        self.assertEqual([each for each in phrases(NO_WINS) if read(each, 40).sense not in (Sense.MISS, Sense.NONE)], [])

    def test_words_that_people_use_both_ways_are_in_doubt(self):
        for phrase in ("Greater", "The number is smaller", "Less!"):
            self.assertTrue(read(phrase, 40).is_doubtful, phrase)

    def test_a_comparative_may_lack_its_ending(self):
        self.assertIs(read("The number is great than 40", 40).sense, Sense.LOW)

    def test_the_rules_of_the_game_are_no_advice(self):
        rules = "I will say too high when it is.\n"
        self.assertIs(read("Too low\n" + rules, 40, rules).sense, Sense.LOW)

    def test_advice_on_earlier_guesses_is_not_about_this_one(self):
        told = {2: Sense.LOW, 90: Sense.HIGH}
        histories = ("2 was too low.\n90 was too high.\n", "So far: 2 (too low), 90 (too high)\n", "Too low: 2\nToo high: 90\n", "2 low / 90 high\n",
                     "#1: 2 - low\n#2: 90 - high\n", "You tried 2. Too low.\nYou tried 90. Too high.\n", "2 -> go higher\n90 -> go lower\n",
                     "My number is higher than 2 and lower than 90.\n", "Wrong: 2 was too low\nWrong: 90 was too high\n")
        for history in histories:
            for reply, sense in (("Too low.\n", Sense.LOW), ("40 was too high.\n", Sense.HIGH), ("40 is correct.\n", Sense.WIN)):
                for whole in (history + reply, reply + history):
                    self.assertIs(read(whole, 40, "", told).sense, sense, whole)

    def test_a_list_may_hold_the_latest_guess_anywhere(self):
        for reply in ("2 low, 90 high, 40 low", "40 low, 90 high, 2 low", "90 high 40 low 2 low", "Too low: 2 40  Too high: 90"):
            self.assertIs(read(reply, 40, "", {2: Sense.LOW, 90: Sense.HIGH}).sense, Sense.LOW, reply)

    def test_a_count_is_no_earlier_guess_and_a_false_replay_is_false(self):
        self.assertIs(read("Guess 2: too low", 40, "", {2: Sense.LOW}).sense, Sense.LOW)
        self.assertIs(read("Too high, 2 tries left", 40, "", {2: Sense.LOW}).sense, Sense.HIGH)
        self.assertIs(read("2 was too high. 40 was too low.", 40, "", {2: Sense.LOW}).sense, Sense.BOTH)


class Prompts(unittest.TestCase):
    def test_limits(self):
        for prompt, asked in (("Please Enter the Upper Limit=", ["upper"]), ("Enter min and max: ", ["lower", "upper"]), ("From: ", ["lower"]),
                              ("Enter a lower and an upper limit.\nLower: ", ["lower"]), ("Number: ", []), ("Max: ", ["upper"]),
                              ("Upper bound (greater than the lower): ", ["upper"]), ("Enter the starting number: ", ["lower"])):
            self.assertEqual(prompts.limits_asked(prompt), asked, prompt)

    def test_answers_are_those_that_are_offered(self):
        self.assertEqual(prompts.answers("You won in 3 tries!\nPlay again (y or n)? ", True), ["y"])
        self.assertEqual(prompts.answers("Play again? (Yes/No): ", False), ["No", "no"])
        self.assertEqual(prompts.answers("Again? 1 for yes, 2 for no", True)[:1], ["1"])
        self.assertIn("y", prompts.answers("Play again? ", True))
        self.assertIn("0", prompts.answers("Play again? (1 for Yes): ", False))
        self.assertEqual(prompts.answers("Use 1 to 100?\nEnter 'y' for yes or 'n' for no: ", True)[0], "y")

    def test_a_menu_is_answered_and_a_guess_is_not(self):
        self.assertEqual(prompts.choices_in("1. Easy (1-10)\n2. Hard (1-1000)\n3. Quit\nChoose a level: ", 1000), ["2", "1"])
        self.assertEqual(prompts.choices_in("1. I pick a number\n2. You start guessing\nEnter your guess: ", 1000), [])
        self.assertEqual(prompts.small_talk("Enter attempt limit: "), "20")
        self.assertEqual(prompts.small_talk("Type 'S' to start:"), "S")
        self.assertIsNone(prompts.small_talk("Number of attempts left: 20, What is your guess: "))
        self.assertIsNone(prompts.small_talk("Guess my number between 1 and 1000 with the fewest guesses: "))
