FREE = int("{{free}}")


def free() -> list[int]:
    return [0, 1, FREE - 1, FREE]


def paid() -> list[int]:
    return [FREE + 1, FREE + 12, FREE + 29]


def long() -> list[int]:
    return [FREE + 30, FREE + 31, 100, 500]
