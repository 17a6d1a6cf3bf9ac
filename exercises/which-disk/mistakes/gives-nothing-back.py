def which_disk(m):
    print(len(bin(m)) - bin(m).rindex("1"))
