from functools import cache


@cache
def four_pegs(n: int) -> int:
    if n == 0:
        return 0
    return min(2 * four_pegs(parked) + (1 << (n - parked)) - 1 for parked in range(n))
