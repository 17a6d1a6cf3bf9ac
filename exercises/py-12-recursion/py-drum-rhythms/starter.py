def rhythms(beats):
    # What can the first sound be? How many beats are left after it?
    return 1


print(rhythms(4))
