FREE = int("{{free}}")


def free() -> list[int]:
    return [0, 1, FREE - 1, FREE, FREE + 1]


def paid() -> list[int]:
    return [FREE + 1, FREE + 12, FREE + 29]


def long() -> list[int]:
    return [FREE + 29, FREE + 30, FREE + 31, 100, 500]
