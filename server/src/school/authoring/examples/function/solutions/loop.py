def add_up(n: int) -> int:
    total = 0
    for number in range(1, n + 1):
        total += number
    return total
