def four_pegs(n: int) -> int:
    # The count goes up by 1 once, by 2 twice, by 4 three times, and so on.
    steps = [1 << size for size in range(12) for _ in range(size + 1)]
    return sum(steps[:n])
