def which_disk(m):
    return (m & -m).bit_length()

print(which_disk("8"))
