"""Tries every secret, so luck plays no part."""

import re
from collections.abc import Generator
from typing import Any

ASKING = r"higher|lower|\d"
NUMBER = r"\d+(?:\.\d+)?"
OPENING = r"ready|enter|have you|thought|got (one|it|a number)"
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


def numbers(said: str) -> list[float]:
    return [float(number) for number in re.findall(NUMBER, said)]


class Reader:
    """Tells the guess from other numbers, such as a count of the turns.

    Only a guess near the middle can still win in time. In each wording, the guess is at a place
    that has always held such a number.
    """

    def __init__(self) -> None:
        self.places: dict[str, list[int]] = {}
        self.last = -1

    def guess(self, said: str, guesses: list[float], secret: int) -> float:
        low = max([1] + [old + 1 for old in guesses if old < secret])
        high = min([100] + [old - 1 for old in guesses if old > secret])
        reach = 2 ** (6 - len(guesses)) - 1
        shown, wording = numbers(said), re.sub(NUMBER, "#", said)
        places = self.places.get(wording, list(range(-1, -len(shown) - 1, -1)))
        good = [
            place
            for place in places
            if min(shown[place], high + 1) - low <= reach
            and high - max(shown[place], low - 1) <= reach
        ]
        places = self.places[wording] = good or places
        if self.last not in places:
            self.last = places[0]
        return shown[self.last]


def advice(guesses: list[float], secret: int) -> str:
    for turn, guess in enumerate(guesses):
        for old in guesses[:turn]:
            if guess == old:
                return f"You guessed {guess:g} twice. A wrong guess cannot be the secret."
            if (guess > old) != (secret > old):
                word = "higher" if secret > old else "lower"
                return f"I said `{word}` to {old:g}, but later you guessed {guess:g}."
    return "Guess the middle of the numbers that the secret can still be. Leave out old guesses."


def play(game: Any, first: int, last: int) -> Generator[object, None, bool | str]:
    reader = Reader()
    for secret in range(first, last + 1):
        if secret > first:
            yield game.restart()
        said = yield from listen(game)
        # An opening such as "Have you got a number from 1 to 100?" waits for a reply.
        if not game.over and set(numbers(said)) <= {1, 7, 100} and re.search(OPENING, said):
            yield "" if "enter" in said else "y" if "y/n" in said else "yes"
            said = yield from listen(game)
        guesses: list[float] = []
        while secret not in guesses:
            if len(guesses) == 7:
                why = advice(guesses, secret)
                return f"My secret was {secret}, and 7 guesses did not find it. {why}"
            if game.over:
                return f"My secret was {secret}. Your program ended before I could say `yes`."
            if not numbers(said):
                return "I could not find your guess. Print it as a number, before I answer."
            guess = reader.guess(said, guesses, secret)
            if guess != int(guess):
                return f"{guess} is not a whole number. `//` divides and gives a whole number."
            guesses.append(guess)
            yield "yes" if guess == secret else "higher" if secret > guess else "lower"
            said = yield from listen(game)
        if not game.over:
            return f"My secret was {secret}, and I said `yes`. Your program should end there."
    return True
