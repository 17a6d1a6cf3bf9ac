import re
from collections.abc import Generator
from typing import Any

ASKING = r"many|number"
LOOKS = ["fluffy", "golden", "sleepy"]
ANIMALS = ["gecko", "octopus", "penguin", "yak"]
# A right program misses a pair with a chance of 12 * (11/12) ** 250, or 4 in a billion.
ZOO = 250
# It starts two runs with the same looks with a chance of (1/3) ** 20, which is less.
HERD = 20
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


def named(words: list[str], line: str) -> list[str]:
    """Whole words come first, so that a kayak is no yak, but a "fluffyyak" is one."""
    whole = [word for word in words if re.search(rf"\b{word}\b", line)]
    return whole or [word for word in words if word in line]


def creatures(said: str) -> list[tuple[str, str]]:
    """The look and the animal of each line that has one of each, or else of the whole text."""
    found = []
    for line in said.split("\n"):
        looks, animals = named(LOOKS, line), named(ANIMALS, line)
        if len(looks) == len(animals) == 1:
            found.append((looks[0], animals[0]))
    looks, animals = re.findall("|".join(LOOKS), said), re.findall("|".join(ANIMALS), said)
    return found or (list(zip(looks, animals, strict=True)) if len(looks) == len(animals) else [])


def judge(herd: list[tuple[str, str]], zoo: list[tuple[str, str]]) -> str:
    for side, name in enumerate(["looks", "animals"]):
        if [it[side] for it in herd] == [it[side] for it in zoo[:HERD]]:
            return f"Two runs had the same {name} in the same order. Use `random` to pick them."
    for word in LOOKS + ANIMALS:
        if not any(word in creature for creature in zoo):
            return f"In {ZOO} creatures, `{word}` never came up. Every word needs a chance."
    for look in LOOKS:
        for animal in ANIMALS:
            if (look, animal) not in zoo:
                return f"There was never a {look} {animal}. Pick each of the two words by itself."
    return ""


def play(game: Any) -> Generator[object, None, bool | str]:
    made = {}
    # The page shows the last run as its example.
    for run, wanted in enumerate([2, 1, HERD, ZOO, 3]):
        if run:
            yield game.restart()
        yield from listen(game)
        if game.over:
            return "Start by asking how many creatures to make."
        yield wanted
        zoo = made[wanted] = creatures((yield from listen(game)))
        if not zoo:
            return "I found no creature. Each needs one word from `looks` and one from `animals`."
        if len(zoo) != wanted:
            return f"I asked for {wanted}, but your program made {len(zoo)}."
        if not game.over:
            return "Your program should end when it has made the creatures."
        for word in zoo[0]:
            if wanted >= HERD and all(word in creature for creature in zoo):
                return f"Every creature has the word `{word}`. Pick new words inside the loop."
        if wanted == ZOO and (problem := judge(made[HERD], zoo)):
            return problem
    return True
