def four_pegs(n):
    if n == 0:
        return 0
    return 2 * four_pegs(n // 2) + 2 ** (n - n // 2) - 1
