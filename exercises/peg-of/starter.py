def peg_of(n, k, m):
    # Where is disk k after m moves, in a tower of n disks?
    return 'A'


print(peg_of(3, 1, 1))
