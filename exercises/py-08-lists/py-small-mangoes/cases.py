import random


def big_box() -> list[list[int]]:
    """Long enough that running the faulty loop a few more times does not clear it."""
    return [[260, *random.sample(range(50, 200), 70), 310]]
