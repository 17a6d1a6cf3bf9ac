def four_pegs(n: int) -> int:
    best = [0]
    for size in range(1, n + 1):
        best.append(min(2 * best[parked] + 2 ** (size - parked) - 1 for parked in range(size)))
    return best[n]
