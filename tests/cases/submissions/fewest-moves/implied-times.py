def fewest_moves(n):
    return 2(2 ** (n - 1)) - 1
