def which_disk(m):
    # Which disk moves on move m?
    return 1


print(which_disk(8))
