LOW = int("{{low}}")


def examples() -> list[int]:
    return [5, LOW + 3, (LOW + 3) * 2]


def small() -> list[int]:
    return [5, LOW + 3, LOW * 2 + 1, (LOW + 3) * 2, LOW * 4 + 1, LOW * 8 - 2]


def low() -> list[int]:
    return [0, 1, LOW - 1, LOW + 1, LOW * 2 - 1]


def edges() -> list[int]:
    return [LOW, LOW * 2, LOW * 4 - 1, LOW * 4]


def high() -> list[int]:
    """Just below and just above a height that gives one more bounce, and the top of the range."""
    return [LOW * 16 - 1, (LOW + 1) * 32, LOW * 128 - 1, (LOW + 1) * 256, 10_000]
