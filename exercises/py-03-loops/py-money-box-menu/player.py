import re
from collections.abc import Generator
from typing import Any

MENU = ("add", "spend", "show", "quit")
SORRY = "sorry"
# Words may come in between, as in "You do not have enough".
NOT_ENOUGH = r"(?:not|n['\u2019]t|dont)(?: \w+){0,3} ?enough"


def times(words: str, text: str) -> int:
    return len(re.findall(words, " ".join(text.lower().split())))


def apologies(choice: str, text: str) -> set[str]:
    """The lines that say sorry, without any copy of the choice."""
    return {line.replace(choice, "") for line in text.lower().splitlines() if SORRY in line}


def play(game: Any, *lines: str | int) -> Generator[object, None, bool | str]:
    """Types each line, and follows what should be in the box."""
    opening = game.said
    coins = 0
    choice = ""
    asked_again = False
    refusals: set[str] = set()

    def says(words: str) -> bool:
        """Whether the words were printed, beyond any that the menu itself has."""
        return times(words, game.said) > times(words, opening)

    if game.over:
        return "Your program ended before it asked for a choice."
    for line in lines:
        yield line
        if line == "quit":
            if refusals & apologies("quit", game.said):
                return "`quit` is on the menu, but your program said `Sorry` to it."
            return game.over or "After `quit`, your program should end. It asked another question."
        if game.over:
            return (
                f"Your program ended after `{line}`. It should keep asking until `quit` is typed."
            )
        if isinstance(line, int):
            if line < 1:
                asked_again = True
                continue
            too_few = choice == "spend" and line > coins
            if asked_again and says(SORRY) and not says(NOT_ENOUGH):
                return (
                    "If a number is less than 1, keep asking for the number. "
                    f"Your program should then take {line}, but it said `Sorry`."
                )
            if too_few and not times(NOT_ENOUGH, game.said):
                return (
                    f"The box should have {coins} coins, so Mateo cannot spend {line}. "
                    "Print `Not enough`."
                )
            if not too_few and says(NOT_ENOUGH):
                if choice == "add":
                    return "Your program said `Not enough`, but Mateo was adding coins."
                return (
                    f"The box should have {coins} coins, so Mateo can spend {line}. "
                    "Your program said `Not enough`."
                )
            if not too_few:
                if says(SORRY):
                    return (
                        f"After `{choice}` and `{line}`, your program said `Sorry`. "
                        "Keep that for a word that is not on the menu."
                    )
                coins += line if choice == "add" else -line
            continue
        choice, asked_again = line, False
        if choice not in MENU:
            if not times(SORRY, game.said):
                return f"`{choice}` is not on the menu, so print `Sorry`."
            refusals |= apologies(choice, game.said) - apologies(choice, opening)
        elif choice == "show":
            shown = re.findall(r"(?<!-)-?\d+(?:\.\d+)?", game.said)
            if coins not in map(float, shown):
                return f"The box should have {coins} coins now, but `show` did not print {coins}."
            if coins > 0 and says(SORRY):
                return "`show` is on the menu, but your program said `Sorry` to it."
        elif says(SORRY):
            return f"After `{choice}`, ask how many coins. Your program said `Sorry`."
    return True
