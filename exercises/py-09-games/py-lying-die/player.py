"""The messages may be in any words, so long as a 6 never gets the message of another roll."""

import re
from collections.abc import Generator
from typing import Any

ASKING = r"roll|stop|again"
WORDS = ["one", "two", "three", "four", "five", "six"]
NUMBER = r"\d+|\b(?:" + "|".join(WORDS) + r")\b"
# A right program misses a face with a chance of 6 * (5/6) ** 120, or 2 in a billion.
ROLLS = 120


def listen(game: Any) -> Generator[object, None, str]:
    """What was said, in small letters, after answering questions that are no part of the game."""
    said: str = game.said
    for _ in range(3):
        last = game.said.lower().strip().split("\n")[-1]
        if game.over or re.search(ASKING, last):
            break
        if re.search(r"your name|\bname\s*[?:]", last):
            yield "Sam"
        elif re.search(r"(?<!and )(?<!then )(press|hit) (enter|return|any key)", last):
            yield ""
        elif re.search(r"play again|another game", last):
            yield "n" if "y/n" in last else "no"
        else:
            break
        said += "\n" + game.said
    return re.sub(r"\x1b\[[\d;]*[a-z]", "", said.lower())


def mood(message: str) -> int:
    """1 if it speaks only of winning, -1 if only of losing, and else 0."""
    wins = re.search(r"\b(wins?|won|winner)\b", message)
    loses = re.search(r"\b(loo?se[sr]?|lost)\b", message)
    return 0 if re.search(r"n'?t\b|\bnot?\b|\bi\b", message) else bool(wins) - bool(loses)


def fault(rolls: list[tuple[int, str]]) -> str:
    """What is wrong with the newest roll and its message, if anything."""
    die, message = rolls[-1]
    if not 1 <= die <= 6:
        return f"I read that roll as {die}. A die shows a number from 1 to 6."
    if die == 6 and re.search(r"^\W*you lose\W*$", message, re.MULTILINE):
        return "You rolled 6, but the game said that you lose. Which number does your `if` test?"
    if die != 6 and re.search(r"^\W*you win\W*$", message, re.MULTILINE):
        return (
            f"You rolled {die}, but the game said that you win. Which number does your `if` test?"
        )
    for other, words in rolls:
        if words == message and (other == 6) != (die == 6):
            return f"A 6 and a {min(die, other)} got the same message. Only a 6 should win."
        six, rest = (message, words) if die == 6 else (words, message)
        if (other == 6) != (die == 6) and mood(six) < 0 < mood(rest):
            return f"A 6 lost, and a {min(die, other)} won. It should be the other way round."
    return ""


def play(game: Any) -> Generator[object, None, bool | str]:
    yield from listen(game)
    # The roll may be any of the numbers in a reply. Each place is followed until it makes no sense.
    places: dict[int, list[tuple[int, str]]] = {place: [] for place in (0, 1, 2, -1, -2)}
    for _ in range(ROLLS):
        if game.over:
            return "Your game ended too soon. It should go on until `stop` is typed."
        yield "roll"
        said = yield from listen(game)
        numbers = [WORDS.index(n) + 1 if n in WORDS else int(n) for n in re.findall(NUMBER, said)]
        faults = []
        for place, rolls in list(places.items()):
            problem = "After `roll`, print the number that was rolled."
            if -len(numbers) <= place < len(numbers):
                rolls.append((numbers[place], re.sub(NUMBER, "#", said)))
                problem = fault(rolls)
            if problem:
                faults.append(problem)
                del places[place]
        if not places:
            return faults[0]
    faces = max(({die for die, _ in rolls} for rolls in places.values()), key=len)
    if len(faces) == 1:
        return "The die showed the same number every time. Roll it again on each turn."
    if len(faces) < 6:
        return f"In {ROLLS} rolls, the die never showed a {min(set(range(1, 7)) - faces)}."
    if not game.over:
        yield "stop"
        yield from listen(game)
    return bool(game.over) or "Your game should end when `stop` is typed."
