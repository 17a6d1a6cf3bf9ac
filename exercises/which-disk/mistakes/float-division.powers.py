def which_disk(m):
    for disk in range(1, 66):
        if (m / 2**disk) % 1 != 0:
            return disk
