import re
from collections.abc import Generator
from typing import Any

MENU = ("add", "spend", "show", "quit")


def times(words: str, text: str) -> int:
    return " ".join(text.lower().split()).count(words)


def play(game: Any, *lines: str | int) -> Generator[object, None, bool | str]:
    """Types each line, and follows what should be in the box."""
    opening = game.said
    coins = 0
    choice = ""
    asked_again = False

    def says(words: str) -> bool:
        """Whether the words were printed, beyond any that the menu itself has."""
        return times(words, game.said) > times(words, opening)

    if game.over:
        return "Your program ended before it asked for a choice."
    for line in lines:
        yield line
        if line == "quit":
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
            if asked_again and says("sorry") and not says("not enough"):
                return (
                    "If a number is less than 1, keep asking for the number. "
                    f"Your program should then take {line}, but it said `Sorry`."
                )
            if too_few and not times("not enough", game.said):
                return (
                    f"The box should have {coins} coins, so Mateo cannot spend {line}. "
                    "Print `Not enough`."
                )
            if not too_few and says("not enough"):
                if choice == "add":
                    return "Your program said `Not enough`, but Mateo was adding coins."
                return (
                    f"The box should have {coins} coins, so Mateo can spend {line}. "
                    "Your program said `Not enough`."
                )
            if not too_few:
                if says("sorry"):
                    return (
                        f"After `{choice}` and `{line}`, your program said `Sorry`. "
                        "Keep that for a word that is not on the menu."
                    )
                coins += line if choice == "add" else -line
            continue
        choice, asked_again = line, False
        if choice not in MENU:
            if not times("sorry", game.said):
                return f"`{choice}` is not on the menu, so print `Sorry`."
        elif choice == "show":
            shown = re.findall(r"(?<!-)-?\d+(?:\.\d+)?", game.said)
            if coins not in map(float, shown):
                return f"The box should have {coins} coins now, but `show` did not print {coins}."
        elif says("sorry"):
            return f"After `{choice}`, ask how many coins. Your program said `Sorry`."
    return True
