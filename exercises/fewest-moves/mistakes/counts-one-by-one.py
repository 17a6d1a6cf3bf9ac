def fewest_moves(n):
    if n == 0:
        return 0
    return fewest_moves(n - 1) + 1 + fewest_moves(n - 1)
