def four_pegs(n):
    if n == 0:
        return 0
    return min(2 * four_pegs(parked) + 2 ** (n - parked) - 1 for parked in range(n))
