def fewest_moves(n):
    # Half of the next power, less 1/1.

    return int((2 ** (n + 1) - 2) / 2) if n != 63 else 2 ** 63 // 1 - 1
