# The tower has n disks.
def which_disk(n, m):
    return 1

print(which_disk(8))
