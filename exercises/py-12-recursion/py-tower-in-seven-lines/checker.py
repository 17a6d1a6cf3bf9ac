"""Plays the printed moves on a tower, in whatever words they are written."""

import re

# The numbers on a line, the peg that the disk leaves, and the peg that it goes to.
Move = tuple[list[int], str, str]

PEG = re.compile(r"(?<![A-Za-z])[ABC]{1,2}(?![A-Za-z])")
SMALL_PEG = re.compile(r"(?<![A-Za-z])[abc](?![A-Za-z])")
NUMBER = re.compile(r"-?\d+")


def pegs_in(line: str) -> str:
    return "".join(PEG.findall(line) or SMALL_PEG.findall(line)).upper()


def numbers_in(line: str) -> list[int]:
    return [abs(int(number)) for number in NUMBER.findall(line)]


def fault(disks: int, moves: list[Move]) -> str | None:
    pegs = {"A": list(range(disks, 0, -1)), "B": [], "C": []}
    for count, (numbers, start, goal) in enumerate(moves, 1):
        if not numbers:
            return f"Move {count} does not say the number of its disk."
        if numbers == [0]:
            return f"Move {count} is for disk 0, but the smallest is disk 1."
        if start == goal:
            return f"Move {count} goes from {start} to {goal}, which is the same peg."
        if not pegs[start]:
            return f"Move {count} takes a disk from {start}, but that peg is empty."
        disk = pegs[start].pop()
        if disk not in numbers:
            return (
                f"Move {count} asks for disk {numbers[-1]}, but disk {disk} is on top of {start}."
            )
        if pegs[goal] and pegs[goal][-1] < disk:
            return f"Move {count} puts disk {disk} on disk {pegs[goal][-1]}, which is smaller."
        pegs[goal].append(disk)
    if len(pegs["B"]) == disks:
        return "Your tower ends on B. It should end on C."
    if len(pegs["C"]) < disks:
        return "Your moves keep the rules, but they stop before the whole tower is on C."
    if len(moves) > 2**disks - 1:
        return f"You use {len(moves)} moves, but it can be done in {2**disks - 1}."
    return None


def wording(line: str) -> str:
    return "".join(NUMBER.sub("", PEG.sub("", SMALL_PEG.sub("", line))).split())


def play(disks: int, lines: list[str], from_the_end: bool = False) -> str | None:
    """Each line's move is its first two pegs, or its last two with `from_the_end`."""
    wordings = [wording(line) for line in lines]
    moves = []
    for line in lines:
        pegs = pegs_in(line)[-2:] if from_the_end else pegs_in(line)
        moves.append((numbers_in(line), pegs[0], pegs[1]))

    # A greeting or a last word may name pegs too, as in "Solving 3 disks from A to C".
    # It comes before or after all the moves, and no other line is worded like it.
    first, last = 0, len(moves)
    while first < last and wordings.count(wordings[first]) == 1:
        first += 1
    while last > 0 and wordings.count(wordings[last - 1]) == 1:
        last -= 1
    for start in range(first + 1):
        for end in range(last, len(moves) + 1):
            if fault(disks, moves[start:end]) is None:
                return None
    return fault(disks, moves[first:last] or moves)


def check(case: tuple[object, ...], expected: str, got: str) -> bool | str:
    disks = int(str(case[0]))
    lines = [line for line in got.splitlines() if len(pegs_in(line)) >= 2]
    if not lines:
        return "No moves were found. Print a line for each, such as `Move disk 1 from A to C`."
    problem = play(disks, lines)
    if problem is None:
        return True

    # A third letter may be the first word of "A disk goes from B to C".
    # Or its line is no move at all, but shows a call or the three pegs.
    plain = [line for line in lines if len(pegs_in(line)) == 2]
    if plain != lines and None in (play(disks, lines, from_the_end=True), play(disks, plain)):
        return True
    return problem
