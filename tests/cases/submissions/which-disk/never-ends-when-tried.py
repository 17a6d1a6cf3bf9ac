def which_disk(m):
    disk = 1
    while m % 2 == 0:
        disk = disk + 1
    return disk

print(which_disk(8))
