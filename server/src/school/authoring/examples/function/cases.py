import random


def up_to_1000() -> list[int]:
    """The edges every time, and different numbers in between for each attempt."""
    return [1, 2, 1000, *random.sample(range(3, 1000), 30)]


def allowed(n: int) -> bool:
    """Lets Pegboard look for the smallest case that a wrong answer fails."""
    return 1 <= n <= 1000
