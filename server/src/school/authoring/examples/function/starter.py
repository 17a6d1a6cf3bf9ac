def add_up(n):
    return 0


print(add_up(3))
