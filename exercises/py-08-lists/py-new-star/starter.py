def is_known(stars, distance):
    low = 0
    high = len(stars) - 1
    # Look in the middle, and throw half away. Then do it again.
    return False


print(is_known([4, 15, 23, 42, 57], 42))
