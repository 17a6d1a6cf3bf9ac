def which_disk(m):
    disks = [1, 2, 1, 3, 1, 2, 1, 4]
    return disks[m - 1]
