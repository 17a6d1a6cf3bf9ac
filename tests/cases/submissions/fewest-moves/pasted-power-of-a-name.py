def fewest_moves(n):
    two = 2
    return twoⁿ - 1
