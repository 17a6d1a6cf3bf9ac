def wich_disk(m):
    return 1

print(which_disk(8))
