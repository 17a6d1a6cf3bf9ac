def which_disk(m):
    disk = 1
    while m % 2 == 0:
        m = m // 2
        disk = disk + 1
        return disk
