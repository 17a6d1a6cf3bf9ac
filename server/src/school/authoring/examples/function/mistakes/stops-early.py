def add_up(n):
    return sum(range(1, n))
