def which_disk(m):
    disk = 1
    while m % 2 == 0:
        m //= 2
        disk += 1
    return disk


print(which_disk(6))
print(which_disk(0))
