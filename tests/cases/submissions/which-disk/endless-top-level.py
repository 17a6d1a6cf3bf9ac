def which_disk(m):
    return (m & -m).bit_length()

while True:
    which_disk(1)
    x = sum(range(9999))
