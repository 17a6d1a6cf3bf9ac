class Disk(int):
    pass

def which_disk(m):
    return Disk((m & -m).bit_length())
