"""The messages may be in any words, so long as a 6 never gets the message of another roll."""

import re
from collections.abc import Generator
from typing import Any

ASKING = r"roll|stop|again"
WORDS = ["one", "two", "three", "four", "five", "six"]
NUMBER = r"\d+|\b(?:" + "|".join(WORDS) + r")\b"
# A right program misses a face with a chance of 6 * (5/6) ** 120, or 2 in a billion.
ROLLS = 120
# Its games all start the same with a chance of (1/6) ** 21. The page shows the last of them.
SHORT_GAMES = 7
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


def mood(message: str) -> int:
    """1 if it says only that the player wins, -1 if only that they lose, and else 0."""
    wins = re.search(r"\b(win|won|winner|player wins)\b", message)
    loses = re.search(r"\b(loo?ser?|lost|player loses)\b", message)
    unclear = re.search(r"n'?t\b|\b(not?|i|computer|kofi)\b", message)
    return 0 if unclear else bool(wins) - bool(loses)


def fault(rolls: list[tuple[int, str]]) -> str:
    """What is wrong with the newest roll and its message, if anything."""
    die, message = rolls[-1]
    if not 1 <= die <= 6:
        return f"I read that roll as {die}. A die shows a number from 1 to 6."
    if die == 6 and re.search(r"^\W*you lose\W*$", message, re.MULTILINE):
        return "You rolled 6, but the game said that you lose. Which number does your `if` test?"
    if die != 6 and re.search(r"^\W*you win\W*$", message, re.MULTILINE):
        return (
            f"You rolled {die}, but the game said that you win. Which number does your `if` test?"
        )
    for other, words in rolls:
        if (other == 6) == (die == 6):
            continue
        if words == message:
            return f"A 6 and a {min(die, other)} got the same message. Only a 6 should win."
        six, rest = (message, words) if die == 6 else (words, message)
        if set(rest.split("\n")) < set(six.split("\n")) and not re.search(r"lo+s[et]", rest):
            return f"After a {min(die, other)}, say that the player loses."
        if mood(six) < 0 < mood(rest):
            return f"A 6 lost, and a {min(die, other)} won. It should be the other way round."
    return ""


def looks_rolled(rolls: list[tuple[int, str]]) -> bool:
    """Tells a die from a number that stays the same or only counts upwards."""
    dice = [die for die, _ in rolls]
    return dice != sorted(dice)


def one_game(game: Any, turns: int, replies: list[str]) -> Generator[object, None, str]:
    """Rolls `turns` times, and then stops. Returns what went wrong, if anything."""
    yield from listen(game)
    # The roll may be any of the numbers in a reply. Each place is followed until it makes no sense.
    places: dict[int, list[tuple[int, str]]] = {at: [] for at in (*range(6), *range(-1, -7, -1))}
    likeliest = ""
    for turn in range(turns):
        if game.over:
            return "Your game ended too soon. It should go on until `stop` is typed."
        yield "roll"
        said = yield from listen(game)
        replies.append(said)
        numbers = [WORDS.index(n) + 1 if n in WORDS else int(n) for n in re.findall(NUMBER, said)]
        faults = []
        for place, rolls in list(places.items()):
            problem = "After `roll`, print the number that was rolled."
            if -len(numbers) <= place < len(numbers):
                rolls.append((numbers[place], re.sub(NUMBER, "#", said)))
                problem = fault(rolls)
                if problem and looks_rolled(rolls):
                    likeliest = problem
            if problem:
                faults.append(problem)
                del places[place]
        if not places:
            return likeliest or faults[0]
        if turn >= 30 and not any(map(looks_rolled, places.values())):
            return likeliest or "The die keeps showing one number. Roll it again on each turn."
    faces = max(({die for die, _ in rolls} for rolls in places.values()), key=len)
    if turns == ROLLS and len(faces) < 6:
        return f"In {ROLLS} rolls, the die never showed a {min(set(range(1, 7)) - faces)}."
    if not game.over:
        yield "stop"
        yield from listen(game)
    return "" if game.over else "Your game should end when `stop` is typed."


def play(game: Any) -> Generator[object, None, bool | str]:
    openings = set()
    for number, turns in enumerate([ROLLS] + [3] * SHORT_GAMES):
        if number:
            yield game.restart()
        replies: list[str] = []
        if problem := (yield from one_game(game, turns, replies)):
            return problem
        openings.add(tuple(replies[:3]))
    return len(openings) > 1 or "Every game had the same rolls. Use `random` to roll the die."
