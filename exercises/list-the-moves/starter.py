def moves(n):
    # Which moves take n disks from A to C?
    return [('A', 'C')]


print(moves(2))
