def fewest_moves(n):
    return 2ⁿ − 1
