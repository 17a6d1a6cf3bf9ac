import re
from collections.abc import Generator
from typing import Any


def play(game: Any, rounds: int) -> Generator[object, None, bool | str]:
    """`yield` types a line. `game.said` is then the reply. Return True, or say what is wrong."""
    secrets = set()
    for number in range(rounds):
        if number > 0:
            yield game.restart()
        low, high = 1, 100
        while True:
            guess = (low + high) // 2
            yield guess
            reply = re.search(r"too low|too high|\bcorrect", game.said.lower())
            if not reply:
                return f"After the guess {guess}, say `Too low`, `Too high` or `Correct`."
            if reply[0] == "correct":
                break
            low, high = (guess + 1, high) if reply[0] == "too low" else (low, guess - 1)
            if low > high:
                return "No number from 1 to 100 fits all of your hints."
        if not game.over:
            return "The guess was correct, but your program asked again. It should end there."
        secrets.add(guess)
    if rounds >= 10 and len(secrets) == 1:
        return f"The same guess, {guess}, was called correct in every round."
    return True
