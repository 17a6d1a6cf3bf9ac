count = 1


def which_disk(m):
    global count
    while m % 2 == 0:
        count += 1
        m //= 2
    return count
