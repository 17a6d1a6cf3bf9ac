"""A reply may hold any words and other numbers, so every score that fits them is followed."""

import re
from collections.abc import Generator
from typing import Any

ASKING = r"roll|stop"
WORDS = {"zero": 0, "nothing": 0, "no points": 0, "no score": 0, "one": 1, "two": 2}
WORDS |= {"three": 3, "four": 4, "five": 5, "six": 6}
# A right program misses one of 2 to 6 with a chance of 5 * (1/2) ** 30, or 5 in a billion.
GAMES = 30
# It rolls this often without a 1 in some game with a chance of 30 * (5/6) ** 130, which is less.
LONGEST = 130
# Questions that children add to a game, each with its reply.
SMALL_TALK = {
    r"your name|\bname\s*[?:]|\bwho (is|are)\b|call you": "Sam",
    r"play again|another game|new game": "no",
    r"(ready|want to (play|start)|rules|instructions).*(\?|y/n|yes)": "yes",
    r"(?<!and )(?<!then )(press|hit) (enter|return|any key|a key)": "",
}


def listen(game: Any) -> Generator[object, None, str]:
    """What was said, in small letters, after answering questions that are no part of the game."""
    said: str = game.said
    for _ in range(3):
        last = game.said.lower().strip().split("\n")[-1]
        replies = [reply for talk, reply in SMALL_TALK.items() if re.search(talk, last)]
        if game.over or re.search(ASKING, last) or not replies:
            break
        yield replies[0][:1] if "y/n" in last else replies[0]
        said += "\n" + game.said
    return re.sub(r"\x1b\[[\d;]*[a-z]", "", said.lower())


def numbers(said: str) -> set[int]:
    found = re.findall(r"\d+|\b(?:" + "|".join(WORDS) + r")\b", said)
    return {WORDS[word] if word in WORDS else int(word) for word in found}


def one_game(game: Any, turns: int, faces: set[int]) -> Generator[object, None, str]:
    """Rolls up to `turns` times, and then stops. Returns what went wrong, if anything."""
    yield from listen(game)
    if game.over:
        return "Start by asking the player to type `roll` or `stop`."
    scores: dict[int, set[int]] = {0: set()}
    for _ in range(turns):
        yield "roll"
        shown = numbers((yield from listen(game)))
        after: dict[int, set[int]] = {}
        for score, dice in scores.items():
            for die in range(2, 7):
                if die in shown and score + die in shown:
                    after.setdefault(score + die, set()).update(dice, {die})
        if game.over:
            if 1 not in shown:
                return "Your game ended, but I saw no 1. Print each roll, and end only after a 1."
            if 0 not in shown:
                return "When a 1 ends the game, the score drops to 0. Print that score too."
            faces.update(*scores.values())
            return ""
        if not after:
            for die in (0, 7):
                if die in shown and any(score and score + die in shown for score in scores):
                    return f"It looks as if you rolled {die}. A die shows a number from 1 to 6."
            others = shown - set(scores) - {score + 1 for score in scores}
            if 1 in shown and not others & {2, 3, 4, 5, 6}:
                return "A roll of 1 should end the game, with a score of 0. Yours asked again."
            return (
                f"The score was {max(scores)} before that roll. I looked for a roll from 1 to 6 "
                "and the new score, but your numbers do not fit. Add the roll, then print both."
            )
        scores = after
    if turns == LONGEST:
        return f"In {LONGEST} rolls, a 1 never came. Roll a die from 1 to 6 again on each turn."
    yield "stop"
    shown = numbers((yield from listen(game)))
    if not game.over:
        return "Your game should end when `stop` is typed."
    if not shown & set(scores):
        return f"After `stop`, print the score. It should be {max(scores)}."
    return ""


def play(game: Any, style: str) -> Generator[object, None, bool | str]:
    faces: set[int] = set()
    for number in range(GAMES):
        if number:
            yield game.restart()
        turns = LONGEST if style == "bold" else (number + 2) % 4
        if problem := (yield from one_game(game, turns, faces)):
            return problem
    missing = {2, 3, 4, 5, 6} - faces
    if style == "bold" and missing:
        return f"In {GAMES} games, a {max(missing)} was never rolled and added to the score."
    return True
