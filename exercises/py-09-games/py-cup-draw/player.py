from collections.abc import Generator
from typing import Any

TEAMS = ["Accra", "Cairo", "Delhi", "Lima", "Oslo", "Seoul"]
# A fair draw keeps a team in one place with a chance of 6 * (1/6) ** 19.
DRAWS = 20


def play(game: Any) -> Generator[object, None, bool | str]:
    draws = []
    for number in range(DRAWS):
        if number:
            yield game.restart()
        draw = [word for word in game.said.split() if word in TEAMS]
        for team in TEAMS:
            if draw.count(team) > 1:
                return f"{team} was picked more than once. Take each team out of the list."
        if len(draw) < len(TEAMS):
            return "There should be three matches. Is your `print` inside the loop?"
        draws.append(draw)
    for place, team in enumerate(draws[0]):
        if all(draw[place] == team for draw in draws):
            return f"{team} had the same place in every draw. Mix the list before you take a team."
    return True
