def fewest_moves(n):
    # How many moves does a tower of n disks need?
    return 1


print(fewest_moves(3))
