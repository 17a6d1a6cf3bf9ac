GAP = int("{{gap}}")


def home_ahead() -> list[tuple[int, int]]:
    return [(0, 0), (77, 77), (31, 30), (90, 81), (150, 0)]


def away_ahead() -> list[tuple[int, int]]:
    return [(44, 45), (98, 100), (61, 70), (0, 150)]


def boundary() -> list[tuple[int, int]]:
    return [(20 + GAP, 20), (21 + GAP, 20), (65, 65 + GAP), (65, 66 + GAP)]
