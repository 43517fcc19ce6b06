"""What a guessing game is asking for."""

from __future__ import annotations

import re

from wording import COUNTED, plain, sentences

LOWER = r"\b(?:low\w*|min\w*|small\w*|start\w*|first|1st|from|begin\w*|bottom|least|floor|left|initial|inferior|menor)\b"
UPPER = r"\b(?:up+er\w*|high\w*|max\w*|larg\w*|big\w*|great\w*|end\w*|second|2nd|last|top|ceiling|right|final|superior|mayor|maior)\b|^\W*to\W*$"
AGAIN = (r"(?<!try )(?<!guess )again|another(?! (?:guess|number|try))|replay|continue|restart|new (?:game|round)|one more(?! (?:guess|try))|keep playing|retry|"
         r"(?:like|want|wish) to (?:try|guess|play|quit|exit)|(?:jugar|juego) (?:de nuevo|otra)|volver a jugar|novamente|rejouer|nochmal")
YES_OR_NO = r"\by(?:es)?\W+(?:or\W+|for \w+\W+(?:or\W+)?)?no?\b|\(y\)|\bready\b.*\?"
YES, NO = ("y", "yes", "true", "s", "si", "sim", "j", "ja", "o", "oui"), ("n", "no", "false", "q", "quit", "exit", "e", "x", "nao", "non", "nein")


def lines_of(output: str) -> list[str]:
    return [line for line in plain(output).splitlines() if re.search(r"\w", line)]


def question_in(output: str) -> str:
    """The last sentence, with the one before it if it is only a list of answers."""
    said = [plain(each) for each in sentences(output) if re.search(r"\w", each)]
    is_short = len(said) > 1 and (not re.search(r"[a-z]{4}", said[-1]) and not re.search(f"{LOWER}|{UPPER}", said[-1]) or said[-1].startswith(("(", "[")))
    return " ".join(said[-2 if is_short else -1:])


def menu_in(output: str) -> dict[str, str]:
    options = dict(re.findall(r"(?:^|\s)[\[(]?(\d|[a-e])\s*(?:[.):\]]|-+>?|=)\s*([a-z][^\n]*?)(?=\s+[\[(]?\d\s*[.):\]-]\s*[a-z]|$)", plain(output), re.M))
    if len(options) < 2:
        options = {key: text for key, text in re.findall(r"\b(?:press|enter|type)\W+(\d)\W+(?:for|to) ([^\n,]+)", plain(output))}
    return options if len(options) > 1 else {}


def asks_for_a_guess(output: str) -> bool:
    question = question_in(output)
    return bool(re.search(r"guess|number|answer|try again", question)) and not asks_to_go_on(output)


def asks_to_go_on(output: str) -> bool:
    last = " ".join(lines_of(output)[-1:])
    choices = " ".join(menu_in(output).values())
    return bool(re.search(f"{AGAIN}|{YES_OR_NO}", f"{last} {question_in(output)}") or re.search(r"play|quit|exit|\byes\b", choices)
                or (re.search(AGAIN, " ".join(lines_of(output)[-3:])) and not re.search(r"guess", question_in(output))))


def offers_another_guess(output: str) -> bool:
    last = " ".join(lines_of(output)[-1:])
    return bool(re.search(YES_OR_NO, last) and re.search(r"(?:try|guess) again|another (?:guess|try)|continue|keep (?:guess|go)", last)) and "play" not in last


def asks_for_enter(output: str) -> bool:
    return bool(re.search(r"(?:press|hit)\W+(?:the )?(?:enter|return|any key)", question_in(output))) and "guess" not in question_in(output)


def small_talk(output: str) -> str | None:
    """The answer to a question that is not about the game itself."""
    question = question_in(output)
    if re.search(r"\b(?:user|nick)?name\b", question):
        return "Ada"
    if re.search(rf"(?:how many|(?:number|no|amount) of|maximum|max) (?:\w+ )?{COUNTED}|{COUNTED} (?:limit|allowed|count)\W*$", question) and not re.search(r"fewest|least|minimum|in as|left|remain|your guess|: ?\d", question):
        return "1" if re.search(r"rounds|games", question) else "20"
    if key := re.search(r"(?:enter|press|type)\W+(?!any|enter|return|a\b|the|your)(\w+)\W+to (?:start|begin|play(?! again))", question):
        return next((each for each in re.findall(r"\w+", output)[::-1] if each.lower() == key[1]), key[1])
    if re.search(r"how many players|number of players", question):
        return "1"
    return "" if asks_for_enter(output) else None


def choices_in(output: str, top: int) -> list[str]:
    """The keys of a menu, the likeliest first."""
    options = menu_in(output)
    question = question_in(output)
    is_after_a_list = re.search(rf"guess\b|{LOWER}|{UPPER}", question) and not re.search(r"choi|option|select|level|difficult|mode", question)
    if is_after_a_list and question.strip(" .!") not in " ".join(f"{key} {text}" for key, text in options.items()):
        return []
    wanted = (r"custom|own|range|limit" if top == 0 else rf"\b{top}\b", r"play|start|new|yes", r"easy|unlimited", r"^(?!.*(?:quit|exit))")
    return list(dict.fromkeys(key for words in wanted for key, text in options.items() if re.search(words, text)))


def limits_asked(output: str) -> list[str]:
    """"lower", "upper", both in the order asked, or none if it does not say."""
    question = question_in(output)
    # "The upper limit (greater than the lower)" asks for one.
    question = re.split(r"\b(?:greater|higher|bigger|larger|less|lower|smaller|more) than\b|\babove\b|\bbelow\b", question)[0]
    found = sorted((match.start(), name) for name, words in (("lower", LOWER), ("upper", UPPER)) if (match := re.search(words, question)))
    return [name for _, name in found]


def answers(output: str, wanted: bool) -> list[str]:
    """What a person might type for yes, or for no: what the question offers, or the usual words if it offers none."""
    lines = [line for line in output.splitlines() if line.strip()][-4:]
    start = next((i for i, line in enumerate(lines) if re.search(f"{AGAIN}|{YES_OR_NO}", plain(line)) or menu_in("\n".join(lines[i:i + 2]))), 0)
    question = "\n".join(lines[start:])
    question = question[max((found.end() for found in re.finditer(r"\d+ ?(?:tries|guesses|attempts)|(?:was|is) \d+", question)), default=0):]
    offered = re.findall(r"(?<![\w'])-?\d(?!\d)|(?<![\w'])[^\W\d_aAI](?![\w'])|(?<=')\w+(?=')|(?<=\")\w+(?=\")|\b(?i:yes|no|true|false|si|sim|oui|ja|non|nein)\b", question)
    offered += [a or b for a, b in re.findall(r"\((\w)\)\w|\b(?i:type|enter) (?!a\b|any|your|the)(\w+)", question)]
    fitting = sorted((each for each in offered if plain(each) not in (NO if wanted else YES)), key=lambda each: plain(each) not in ("y", "n"))
    usual = ["y", "Y", "yes", "Yes", "YES", "1", "true", ""] if wanted else ["n", "N", "no", "No", "NO", "0", "2", "q", "-1", "false"]
    # Where one answer alone is named, any other is the other.
    kinds = {each.lower() for each in offered}
    is_one_sided = not kinds & set(YES if wanted else NO) and sum(each.lstrip("-").isdigit() for each in kinds) == 1
    is_open = len(kinds) < 2 or is_one_sided or re.search(r"\b(?:any|anything|other|else)\b", plain(question))
    return list(dict.fromkeys(fitting + [each.lower() for each in fitting] + (usual if is_open else [])))
