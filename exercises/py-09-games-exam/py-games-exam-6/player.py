"""Each group looks at one part of the task, so that a partly right quiz earns part marks."""

import re
from collections.abc import Generator
from typing import Any

COUNT = int("{{count}}")
LOW = int("{{low}}")
HIGH = int("{{high}}")
WORTH = int("{{worth}}")
BEST = COUNT * WORTH

QUESTION = r"(\d+)\s*(?:x|\u00d7|\*|times\w*(?: by)?|multiplied (?:by|with)|lots of|by)\s*(\d+)"
IN_WORDS = r"(?:multiply|product of) (\d+) (?:and|with) (\d+)"
ASKING = f"{QUESTION}|{IN_WORDS}"
WORDS = {"zero": 0, "none": 0, "all": BEST, "perfect": BEST, "full marks": BEST}
# The answers that are right in each game.
ANSWERS = ["+" + "-" * (COUNT - 1), "+" * COUNT, "-" * COUNT, "-" * (COUNT - 1) + "+", "++-+-+-"]
# A right program misses a number with a chance of 16 * (7/8) ** 180, or under 1 in a billion.
GAMES = 45
# After this many questions, the games stop as soon as every number has come up.
ENOUGH = 40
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


def scores(said: str) -> set[int]:
    """The numbers in the last message that could be the score."""
    said = re.sub(QUESTION + r"(\s*(=|is|was)\s*\d+)?", "", said)
    said = re.sub(rf"(out of( the)?|of the|(?<=\d) ?(/|of))\s*({COUNT}|{BEST})\b", "", said)
    found = re.findall(r"\d+|\b(?:" + "|".join(WORDS) + r")\b", said)
    return {WORDS[word] if word in WORDS else int(word) for word in found}


def judge_numbers(games: list[list[tuple[int, int]]]) -> bool | str:
    pairs = [pair for asked in games for pair in asked]
    if all(a == b for a, b in pairs):
        return "The two numbers are always the same. Pick each one by itself."
    for side, name in enumerate(["first", "second"]):
        if all(len({pair[side] for pair in asked}) == 1 for asked in games):
            return (
                f"The {name} number never changes during a game. Pick it again for each question."
            )
        if missing := set(range(LOW, HIGH + 1)) - {pair[side] for pair in pairs}:
            return f"In {GAMES} games, the {name} number was never {max(missing)}."
    return True


def play(game: Any, part: str) -> Generator[object, None, bool | str]:
    games: list[list[tuple[int, int]]] = []
    for number in range(GAMES if part == "numbers" else len(ANSWERS)):
        if number:
            yield game.restart()
        said = yield from listen(game)
        asked: list[tuple[int, int]] = []
        right = 0
        while not game.over and len(asked) < 12:
            found = re.findall(IN_WORDS, said) or re.findall(QUESTION, said)
            if not found:
                return "I could not find a new question. Write it like `5 x 7`."
            a, b = map(int, found[-1])
            if part == "numbers" and not (LOW <= a <= HIGH and LOW <= b <= HIGH):
                return f"You asked {a} x {b}. Both numbers should be from {LOW} to {HIGH}."
            good = ANSWERS[number % len(ANSWERS)][len(asked) % COUNT] == "+"
            right += good
            asked.append((a, b))
            yield a * b if good else a * b + (1 if len(asked) % 2 else -1)
            said = yield from listen(game)
        if not asked:
            return "Your program ended without asking a question."
        if not game.over:
            return f"Your quiz keeps asking. It should end after {COUNT} questions."
        if part == "questions" and len(asked) != COUNT:
            return f"Your quiz should ask {COUNT} questions, but it asked {len(asked)}."
        if part == "score" and right * WORTH not in scores(said):
            return (
                f"I got {right} right, so my score is {right * WORTH}. "
                "Print that score after the last question."
            )
        games.append(asked)
        if part == "numbers" and sum(map(len, games)) >= ENOUGH and judge_numbers(games) is True:
            break
    if all(asked == games[0] for asked in games):
        return "Every game has the same questions. Use `random` to pick the numbers."
    return judge_numbers(games) if part == "numbers" else True
