def which_disk(m):
    disk = 1
    while m % 2 == 0:
