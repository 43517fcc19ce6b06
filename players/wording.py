"""What a guessing game means by what it prints, in whatever words."""

from __future__ import annotations

import re
import unicodedata
from dataclasses import dataclass
from enum import Enum
from typing import Mapping


class Sense(Enum):
    LOW = "too low"
    HIGH = "too high"
    WIN = "right"
    MISS = "wrong"
    BOTH = "both too low and too high"
    NONE = "nothing"


@dataclass(frozen=True)
class Reading:
    sense: Sense
    # The sentence that it rests on, as it was printed.
    words: str = ""
    # People use these words the other way round too.
    is_doubtful: bool = False
    # It names an earlier guess, and says of it what was said then.
    is_replayed: bool = False


PLAIN = {1: "high|big|large|much|many|far above|hi|alt[oa]|haut|grande?|hoch|gross",
         -1: "low|small|little(?! (?:bit|too|more|less|high|low|big|small|large))|few|short|lo|baj[oa]|baix[oa]|bass[oa]|bas|petit|niedrig|klein|pequen[oa]"}
COMPARED = {1: "higher|heigher|bigger|larger|greater|grater|more|above|over|up|upper|upwards?|increase|raise|exceeds?|exceeded|>",
            -1: "lower|smaller|lesser|less|fewer|below|under|beneath|down|downwards?|decrease|reduce|<"}
DIRECTIONS = re.compile("|".join(rf"(?P<{kind}{'up' if sign > 0 else 'down'}>(?<![\w<>=-])(?:{words[sign]})(?![\w<>=-]))"
                                 for kind, words in (("plain", PLAIN), ("compared", COMPARED)) for sign in words))
COUNTED = r"(?:guess(?:es)?|tr(?:y|ies)|attempts?|chances?|times?|turns?|li(?:fe|ves)|steps?|moves?|rounds?|games?|points?|shots?)"
THE_SECRET = r"(?:secret|my |mine|answer|actual|correct|right|target|random|hidden|magic|mystery|chosen|selected|generated|original|real|computer|expected|required|winning|lucky|i(?:'m| am| have|'ve| was)? (?:think|thought|chose|pick|had|have))"
THE_GUESS = r"(?:your?\b|you're|u r\b|ur\b|guessed|entered|input|given|typed|guess (?:is|was)|that(?:'s| is| was| number)|this)"
AN_ORDER = r"(?:^\W*(?:guess|think)\b(?! (?:is|was|too))|\b(?:try|go|aim|enter|pick|choose|type|need|should|must|have to|please|look|move|make it|give)\b)"

CHEERS = re.compile(r"congra|excel+ent|execellent|well done|(?:good|great|nice) (?:job|work)|bingo|hu+r+a+[hy]|hooray|yay|bravo|you (?:\w+ )?w[io]n\b|winner|"
                    r"felic|parabens|gagne|gewonnen|adivinaste|acert|indovinat")
AGREEMENT = re.compile(r"\b(?:cor+ect\w*|right|richtig|got (?:it|the|my|lucky)|guess(?:ed)? (?:it|the|my)\b.*!|guessed (?:it|the|my|in)|you guess the|w[io]n|victory|equals?|same|"
                       r"match\w*|success\w*|perfect|exact\w*|found|nailed|did it|that(?:'?s| is| was) (?:it|the|my)|spot on|know the secret|awesome|amazing|"
                       r"(?:yes|great|nice|super|cool|wow)(?=\s*(?:[!,.]|$))|(?:good|great|nice) guess|it took you|you took)\b")
DENIAL = re.compile(r"\b(?:not|never|cannot|no longer|fail\w*|almost|nearly)\b|n'?t\b")
REGRET = re.compile(r"\b(?:incorrect\w*|wrong|sorry|los[et]|nope|better luck|no more|ran out|out of (?:guess|tr|attempt|chance|li)\w*|invalid|try again)\b")


# Spanish and Portuguese compare as English does, word for word.
BORROWED = {"mas alto|mais alto|mas grande|mayor|maior": "higher", "mas bajo|mais baixo|mas pequeno|menor": "lower", "do que|que|al|del": "than",
            "su|tu|seu|teu|ingresaste|ingresado|digitado|chute|palpite": "your", "secreto|pensando|pense|adivinar|sorteado|buscado": "secret", "el numero|o numero": "the number"}


def plain(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text.replace("’", "'").replace("ß", "ss"))
    return "".join(each for each in letters if not unicodedata.combining(each)).lower()


def sentences(text: str) -> list[str]:
    without_colours = re.sub(r"\x1b\[[\d;?]*[A-Za-z]", "", text)
    # A missing newline runs one sentence into the next.
    apart = re.sub(r"(?<=[a-z]{2})(?=[A-Z][a-z])|(?<=[A-Z]{3})(?=[A-Z][a-z])", "\n", without_colours)
    return [each.strip() for each in re.findall(r"(?:[^.!?\n]|\.{2,}(?= ?[a-z]))+[.!?]*", apart) if each.strip()]


def shape(sentence: str) -> str:
    return re.sub(r"-?\d+", "#", " ".join(plain(sentence).split())).strip(".!?: ")


def is_no_advice(before: str, word: str, after: str) -> bool:
    """Such as "3 more tries", "the lower limit" and "game over"."""
    return bool(re.match(r"\s*(?:limit|bound|scores?|end)\b", after) and not re.search(r"\bthe (?:\w+ )?than", before)
                or re.match(r"\s*(?:than |then )?(?:\d+|ten) (?:guesses|tries|attempts|chances|turns|steps|moves)", after)
                or word in ("more", "fewer", "less", "many", "few") and re.match(rf"\s+{COUNTED}\b(?! again)", after)
                or word in ("over", "under", "more") and re.search(r"(?:game(?: is)?|start|once|one|any|no|play)\W*$", before)
                or word in ("up", "down", "upper") and not re.search(r"(?:^\W*|\b(?:go|guess|aim|move|try|further|bit|little) )$", before)
                or word in ("much", "many", "few", "little", "short") and not re.search(r"\btoo? $", before)
                or word in ("hi", "lo") and not re.search(r"\b(?:too?|is) $", before)
                or word in "<>" and not (re.search(r"\w\s*$", before) and re.match(r"\s*\w", after)))


def is_about_the_guess(before: str, after: str, is_compared: bool, guess: int) -> tuple[bool, bool]:
    """Whether a direction describes the guess and not the secret, and whether that is in doubt."""
    clause = re.split(r"[,;:(]| - |\b(?:but|so|and)\b", before)[-1]
    if not is_compared and re.search(r"\b(?:too?|muy|muito|trop|zu|troppo|demasiado) (?:\w+ )?$", clause):
        return True, False
    other = re.sub(r"^\W*(?:\w+ )?(?:than|then|that)\b(?=.*\w)", "", after).strip() if is_compared else ""
    if other != after.strip() or re.match(r"(?:the|my|your|\d)", other):
        number = re.match(r"-?\d+", other)
        if number or re.match(rf"(?:the |what )?(?:\w+ )?(?:{THE_GUESS}|guess|that\b)", other):
            return number is not None and int(number[0]) != guess, False
        if re.match(rf"(?:the |what )?(?:number (?:that )?)?{THE_SECRET}|the number|it\b|number", other):
            return not re.match(r"(?:the )?number (?:that )?you", other), False
    if re.search(AN_ORDER, clause):
        return False, False
    subjects = [(found.start(), pattern is THE_GUESS) for pattern in (THE_GUESS, THE_SECRET) for found in re.finditer(rf"\b{pattern}", clause)]
    if re.search(r"number (?:that )?you(?:'re| are) (?:look|try|guess|search|after)", clause):
        return False, False
    if subjects or re.search(rf"(?<!\d){guess}\b", clause):
        return max(subjects, default=(0, True))[1], False
    return not is_compared, bool(re.search(r"\w", clause)) or bool(re.search(r"\b(?:plus|mas|mais)\b", before))


def direction_of(found: re.Match[str], guess: int) -> tuple[Sense, bool]:
    """What a word of direction says of that guess, and whether that is in doubt."""
    before, word, after = found.string[:found.start()], found[0], found.string[found.end():]
    kind = found.lastgroup or ""
    is_the_guess, is_doubtful = is_about_the_guess(before, after, kind.startswith("compared"), guess)
    is_high = kind.endswith("up") == is_the_guess
    if re.search(r"(?:\bnot|n't) (?:\w+ )?$", before):
        is_high = not is_high
    is_bare = not re.search(r"\w", before) and word in ("greater", "less", "lesser", "smaller", "bigger", "larger", "above", "below", "over", "under")
    return Sense.HIGH if is_high else Sense.LOW, is_doubtful or (is_bare and not re.search(r"than", after))


def numbers_in(text: str) -> list[int]:
    return [int(each) for each in re.findall(r"(?:(?<!\w)-)?\d{1,18}", text)]


def advice_in(sentence: str, guess: int, told: Mapping[int, Sense], lead_in: str) -> list[Reading]:
    """`lead_in` is the sentence before, which may name the guess that this one is about."""
    text = re.sub(r"\b(great|high|larg|small|low)e?(?= th[ae]n\b)", r"\1er", plain(sentence))
    for words, english in BORROWED.items() if re.search(r"\b(?:mayor|maior|menor|mas|mais)\b", text) else ():
        text = re.sub(rf"\b(?:{words})\b", english, text)
    directions = [found for found in DIRECTIONS.finditer(text) if not is_no_advice(text[:found.start()], found[0], text[found.end():])]
    edges = [0, *(edge for found in directions for edge in found.span()), len(text)]
    between = [[each for each in numbers_in(text[start:end]) if each == guess or each in told] for start, end in zip(edges[::2], edges[1::2])]
    readings = []
    for index, found in enumerate(directions):
        # A list is written as "20 too low, 80 too high" or as "too low: 20 30, too high: 80".
        named = between[index][-1:] if between[0] else between[index + 1]
        if not any(between):
            named = numbers_in(lead_in)[-1:]
        is_replayed = guess not in named and any(told.get(each) is direction_of(found, each)[0] for each in named)
        sense, is_doubtful = direction_of(found, guess)
        readings.append(Reading(sense, sentence, is_doubtful, is_replayed))
    # "Higher or lower?" tells nothing.
    return [] if len({each.sense for each in readings}) > 1 and re.search(r"\bor\b|/", text) and not any(between) else readings


def is_agreed(sentence: str, words: re.Pattern[str]) -> bool:
    clauses = re.split(r"[,;]|\bbelieve\b", plain(sentence))
    return any((found := words.search(each)) and not DENIAL.search(each[:found.end()]) and not re.match(r" (?:wrong|incorrect|not)", each[found.end():])
               for each in clauses)


def read(reply: str, guess: int, said_before: str = "", told: Mapping[int, Sense] | None = None) -> Reading:
    """`said_before` was printed before any guess, so its sentences say nothing about one. `told` is the advice on this game's earlier guesses."""
    usual = {shape(each) for each in sentences(said_before)}
    news = [each for each in sentences(reply) if shape(each) not in usual]
    advice: list[Reading] = []
    lead_in = ""
    for each in news:
        found = advice_in(each, guess, told or {}, lead_in)
        advice += found
        lead_in = "" if found else each
    replays = {each.words for each in advice if each.is_replayed}
    latest = sense_of([each for each in news if each not in replays], [each for each in advice if not each.is_replayed])
    if not replays or latest.sense not in (Sense.MISS, Sense.NONE):
        return latest
    # The 2 of "Guess 2: too low" may count the guesses, and equal one of them by chance.
    whole = sense_of(news, advice)
    return Reading(whole.sense, whole.words, whole.is_doubtful or whole.sense is Sense.BOTH)


def sense_of(news: list[str], advice: list[Reading]) -> Reading:
    cheer = next((each for each in news if is_agreed(each, CHEERS)), None)
    certain = [each for each in advice if not each.is_doubtful] or ([] if cheer else advice)
    if len({each.sense for each in certain}) > 1:
        return Reading(Sense.BOTH, certain[0].words, certain[0].is_doubtful)
    if certain:
        return certain[0]
    # "The correct number was 5" is what a loser is told too.
    statements = [each for each in news if not each.endswith("?") and not re.search(r"(?:correct|right) \w+ (?:is|was)|\b(?:if|to|until)\b.* (?:win|correct|right)", plain(each))]
    agreement = next((each for each in statements if is_agreed(each, AGREEMENT)), None)
    regret = next((each for each in statements if REGRET.search(plain(each)) or (AGREEMENT.search(plain(each)) and not is_agreed(each, AGREEMENT))), None)
    if cheer or (agreement and not (regret and news.index(regret) < news.index(agreement))):
        return Reading(Sense.WIN, cheer or agreement or "")
    return Reading(Sense.MISS, regret) if regret else Reading(Sense.NONE, news[0] if news else "")
