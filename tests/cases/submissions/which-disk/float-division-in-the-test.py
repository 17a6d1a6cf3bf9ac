def which_disk(m):
    d = 1
    while m / 2 == m // 2:
        m //= 2
        d += 1
    return d
