def which_disk(m):
    disk = 1
    while m > 0:
        for i in range(3):
            disk = disk + i
            disk = disk - i
    return disk
