def fewest_moves(n):
    base = 2
    return (base ^ n) - 1
