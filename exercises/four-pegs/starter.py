def four_pegs(n):
    # How many moves does a tower of n disks need, with four pegs?
    return 1


print(four_pegs(4))
