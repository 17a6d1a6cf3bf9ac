def check(case: tuple[int, ...], expected: list[float], got: list[float]) -> bool:
    # A sentence may also repeat the number of beads, or the size of a bracelet.
    wanted = list(expected)
    for number in got:
        if wanted and number == wanted[0]:
            wanted.pop(0)
        elif number not in (case[0], int("{{size}}")):
            return False
    return not wanted
