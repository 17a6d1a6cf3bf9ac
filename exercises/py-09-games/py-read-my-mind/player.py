"""Tries every secret, so luck plays no part."""

import re
from collections.abc import Generator
from typing import Any

ASKING = r"higher|lower|\d"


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


def numbers(said: str) -> list[float]:
    return [float(number) for number in re.findall(r"\d+(?:\.\d+)?", said)]


def place_of_guess(shown: list[float]) -> int:
    """Only a first guess from 37 to 64 can work, which tells it from the other numbers."""
    places = range(-1, -len(shown) - 1, -1)
    return next((place for place in places if 37 <= shown[place] <= 64), -1)


def advice(guesses: list[float], secret: int) -> str:
    for turn, guess in enumerate(guesses):
        for old in guesses[:turn]:
            if guess == old:
                return f"You guessed {guess:g} twice. A wrong guess cannot be the secret."
            if (guess > old) != (secret > old):
                word = "higher" if secret > old else "lower"
                return f"I said `{word}` to {old:g}, but later you guessed {guess:g}."
    return "Guess the middle of the numbers that are left. Your wrong guess is not one of them."


def play(game: Any, first: int, last: int) -> Generator[object, None, bool | str]:
    for secret in range(first, last + 1):
        if secret > first:
            yield game.restart()
        said = yield from listen(game)
        # An opening such as "Have you got a number from 1 to 100?" waits for a reply.
        if not game.over and set(numbers(said)) <= {1, 7, 100} and re.search("ready|enter", said):
            yield "yes" if "ready" in said else ""
            said = yield from listen(game)
        place = place_of_guess(numbers(said))
        guesses: list[float] = []
        while secret not in guesses:
            if len(guesses) == 7:
                why = advice(guesses, secret)
                return f"My secret was {secret}, and 7 guesses did not find it. {why}"
            if game.over:
                return f"My secret was {secret}. Your program ended before I could say `yes`."
            shown = numbers(said)
            if not shown:
                return "I could not find your guess. Print it as a number, before I answer."
            guess = shown[max(place, -len(shown))]
            if guess != int(guess):
                return f"{guess} is not a whole number. `//` divides and gives a whole number."
            guesses.append(guess)
            yield "yes" if guess == secret else "higher" if secret > guess else "lower"
            said = yield from listen(game)
        if not game.over:
            return f"My secret was {secret}, and I said `yes`. Your program should end there."
    return True
