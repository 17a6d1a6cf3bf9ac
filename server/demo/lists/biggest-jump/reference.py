from itertools import pairwise


def biggest_jump(numbers: list[int]) -> int:
    return max(0, *(after - before for before, after in pairwise(numbers)))
