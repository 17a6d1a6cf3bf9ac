TIMES = int("{{times}}")
PLACE = int("{{place}}")

type Case = tuple[list[list[int]]]


def table(*teams: tuple[int, int]) -> Case:
    """Makes a row for each team, from its total and the number that earns its bonus."""
    rows = []
    for total, number in teams:
        row = [number, total - (TIMES + 1) * number - 1, 1]
        rows.append(row if PLACE == 0 else row[::-1])
    return (rows,)


# Each group has a table in which a bigger or a smaller bonus gives another winner.
def close() -> list[Case]:
    return [table((49, 0), (49, 4), (50, 2)), table((60, 3), (59, 5), (20, 1), (59, 1))]


def equal() -> list[Case]:
    return [table((20, 1), (40, 2), (40, 1), (40, 3)), ([[0, 0], [0, 0], [0, 0]],)]


def below_zero() -> list[Case]:
    return [table((-51, -4), (-50, -2), (-51, 0)), table((-9, 1), (-4, -1), (0, 0))]
