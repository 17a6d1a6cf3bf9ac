import re
from collections.abc import Generator
from typing import Any

ASKING = r"many|number"
LOOKS = ["fluffy", "golden", "sleepy"]
ANIMALS = ["gecko", "octopus", "penguin", "yak"]
# A right program misses a pair with a chance of 12 * (11/12) ** 250, or 4 in a billion.
ZOO = 250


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


def creatures(said: str) -> list[tuple[str, str]]:
    """The look and the animal of each line that has one of each, or else of the whole text."""
    found = []
    for line in said.split("\n"):
        looks = [word for word in LOOKS if word in line]
        animals = [word for word in ANIMALS if word in line]
        if len(looks) == len(animals) == 1:
            found.append((looks[0], animals[0]))
    looks, animals = re.findall("|".join(LOOKS), said), re.findall("|".join(ANIMALS), said)
    return found or (list(zip(looks, animals, strict=True)) if len(looks) == len(animals) else [])


def play(game: Any) -> Generator[object, None, bool | str]:
    zoos = []
    for run, wanted in enumerate([3, 1, 12, 12, ZOO]):
        if run:
            yield game.restart()
        yield from listen(game)
        if game.over:
            return "Start by asking how many creatures to make."
        yield wanted
        zoo = creatures((yield from listen(game)))
        if not zoo:
            return "I found no creature. Each needs one word from `looks` and one from `animals`."
        if len(zoo) != wanted:
            return f"I asked for {wanted}, but your program made {len(zoo)}."
        if not game.over:
            return "Your program should end when it has made the creatures."
        if wanted >= 12 and len(set(zoo)) == 1:
            return "All the creatures are the same. Pick new words for each one, inside the loop."
        zoos.append(zoo)
    if zoos[2] == zoos[3]:
        return "Two runs made the same creatures in the same order. Use `random` to pick them."
    for word in LOOKS + ANIMALS:
        if not any(word in creature for creature in zoo):
            return (
                f"In {ZOO} creatures, `{word}` never came up. Every word needs a chance each time."
            )
    for look in LOOKS:
        for animal in ANIMALS:
            if (look, animal) not in zoo:
                return f"There was never a {look} {animal}. Pick each of the two words by itself."
    return True
