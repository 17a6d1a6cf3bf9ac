def free_drinks(bottles, swap):
    # When can you get no drink at all?
    # If you can get one, what is the smaller problem?
    return 0


print(free_drinks(7, 3))
