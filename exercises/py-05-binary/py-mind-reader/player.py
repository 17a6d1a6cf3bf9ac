import re
from collections.abc import Generator
from typing import Any

CARDS = {place: [n for n in range(1, 32) if n & place] for place in (1, 2, 4, 8, 16)}
ORDINALS = ("first", "second", "third", "fourth", "fifth")
# Room for the numbers in a greeting, a heading and a question.
OTHER_NUMBERS = 12
PAUSES = 3


def numbers_in(text: str) -> list[int]:
    return [int(number) for number in re.findall(r"\d+", text)]


def places_shown(numbers: list[int]) -> list[int]:
    runs = [sorted(numbers[start : start + 16]) for start in range(len(numbers) - 15)]
    return [place for place, card in CARDS.items() if card in runs]


def card_fault(numbers: list[int], ordinal: str) -> str:
    for card in CARDS.values():
        if any(numbers[start : start + 15] == card[:15] for start in range(len(numbers))):
            return f"31 is missing from your {ordinal} card. Where does your `range` stop?"
    if len(numbers) < 8:
        return (
            f"You asked a question before I saw all of the {ordinal} card. "
            "Print its 16 numbers with spaces between them, and then ask."
        )
    return (
        f"Your {ordinal} card is not one of the five magic cards. "
        "Compare it with the cards in the example."
    )


def play(game: Any, secret: int) -> Generator[str, None, bool | str]:
    seen: list[int] = []
    for ordinal in ORDINALS:
        # The show may have questions such as "Are you ready?" before a card.
        for _ in range(PAUSES):
            if not game.over and len(numbers_in(game.said)) < 8:
                yield "yes"
        if game.over:
            return (
                f"Your program ended before it asked about the {ordinal} card. "
                "Show five cards, and ask about each one."
            )
        numbers = numbers_in(game.said)
        places = places_shown(numbers)
        if len(numbers) > 16 + OTHER_NUMBERS:
            return "I see too many numbers. Show one card of 16 numbers, and then ask about it."
        if not places:
            return card_fault(numbers, ordinal)
        place = places[0]
        if place in seen:
            return "You showed me the same card twice. Each card needs a different place."
        seen.append(place)
        yield "yes" if secret & place else "no"

    for _ in range(PAUSES):
        if not game.over and not numbers_in(game.said):
            yield "yes"
    numbers = numbers_in(game.said)
    if not numbers:
        return "I have answered for all five cards. Now print my number."
    if places_shown(numbers) and not game.over:
        return "Five cards are enough. After the fifth question, print my number."
    if secret in numbers and numbers[-1] != secret:
        return (
            f"My number was {secret}, but the last number that you printed was {numbers[-1]}. "
            "Print my number last."
        )
    if numbers[-1] != secret:
        return (
            f"Your cards are right. But my number was {secret}, "
            f"and the last number that you printed was {numbers[-1]}. "
            "Add up the places of the cards where I said `yes`."
        )
    return True
