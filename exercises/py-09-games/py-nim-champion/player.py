"""Only one move is sure to win, so the player knows which pile to look for among any words."""

import re
from collections.abc import Generator
from typing import Any

ASKING = r"many|take|stick|\d"
PASSES = r"\b(?:i|i'll|computer|cpu|robot|bot)(?: will| have)? (?:takes?|took|removes?):? 0\b"
RULES = r"\b1\s*(?:,\s*2\s*,?\s*(?:or)?|or 2 or|/2/|-|to|and)\s*3\b|\b5\s*(?:-|to|and)\s*30\b"
WORDS = ["one", "two", "three"]
# The page shows the last game of the first group as its example.
PILES = {
    "first": [21, 30, 15, 13, 10, 27, 18, 11, 9, 7, 5, 6],
    "second": [20, 12, 28, 16, 24, 8],
    "cheat": [22, 16, 9, 13],
}
CHEATS = [[5], [4], [0], [-1], [7, 0, 4]]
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


def judge(said: str, pile: int, over: bool) -> str:
    """What is wrong with the program's turn on this pile, if anything."""
    shown = {int(number) for number in re.findall(r"\d+", re.sub(RULES, "", said))}
    safe = pile - pile % 4
    others = [left for left in range(pile - 3, pile) if left in shown and left > 4 and left != safe]
    if re.search(PASSES, said):
        return "Your program took 0 sticks. On its turn, it has to take 1, 2 or 3."
    if safe == pile and len(others) < 3 and any(pile - left in shown for left in others):
        return f"Your program went first with {pile} sticks. A clever player can win from there."
    if safe == 0:
        if not over:
            return f"The pile was down to {pile}. Your program should take the rest, and end."
        mine = re.search(r"\bi (have )?w[io]n|computer|lose|lost|n't|\bno|never|next time", said)
        if re.search(r"\byou (have )?w[io]n\b", said) and not mine:
            return "Your program should take the last stick, but it said that the player won."
        return ""
    if safe != pile and safe not in shown:
        if others:
            return f"Your program left {others[0]} sticks. A clever player can win from there."
        return (
            f"There were {pile} sticks, and your program needed to move. It should take 1, 2 or 3, "
            "leave a pile that is bad for me, and print how many are left."
        )
    if safe != pile and pile - safe not in shown and WORDS[pile - safe - 1] not in said:
        return f"Your program left {safe} of {pile} sticks. Print how many it took, too."
    return f"Your program ended, but there are still {safe} sticks." if over else ""


def took_nothing(opening: str, reply: str, pile: int) -> bool:
    """Whether the line that tells of taking 3 was also used, at the start, to tell of taking 0."""
    for line in opening.split("\n"):
        if sorted(map(int, re.findall(r"\d+", line))) == [0, pile]:
            moved = re.sub(r"\d+", lambda it: "3" if it[0] == "0" else str(pile - 4), line)
            if moved in reply:
                return True
    return False


def play(game: Any, style: str) -> Generator[object, None, bool | str]:
    turn = 0
    for number, pile in enumerate(PILES[style]):
        if number:
            yield game.restart()
        yield from listen(game)
        if game.over:
            return "Start by asking how many sticks there are."
        yield pile
        opening = yield from listen(game)
        if problem := judge(opening, pile, game.over):
            return problem
        pile -= pile % 4
        while pile:
            cheats = CHEATS[turn % len(CHEATS)] if style == "cheat" else []
            for cheat in cheats:
                yield cheat
                said = yield from listen(game)
                if game.over or re.search(PASSES, said):
                    return f"I tried to take {cheat}. Leave the pile as it is, and ask me again."
            take = (turn + turn // 3) % 3 + 1
            turn += 1
            yield take
            said = yield from listen(game)
            if took_nothing(opening, said, pile):
                return "Your program began by taking 0 sticks. That is not a move."
            if problem := judge(said, pile - take, game.over):
                if cheats:
                    return (
                        f"There were {pile} sticks. I tried to take {cheats[-1]}, which should "
                        f"change nothing. Then I took {take}. Your program did not print a "
                        f"winning move from {pile - take}."
                    )
                return problem
            pile -= 4
    return True
