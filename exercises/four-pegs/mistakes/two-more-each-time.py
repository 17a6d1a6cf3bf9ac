def four_pegs(n):
    return 2 * n - 1
