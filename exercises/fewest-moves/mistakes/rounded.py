import math


def fewest_moves(n):
    return math.pow(2, n) - 1
