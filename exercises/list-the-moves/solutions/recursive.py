def carry(n: int, start: str, spare: str, goal: str) -> list[tuple[str, str]]:
    if n == 0:
        return []
    return [*carry(n - 1, start, goal, spare), (start, goal), *carry(n - 1, spare, start, goal)]


def moves(n: int) -> list[tuple[str, str]]:
    return carry(n, "A", "B", "C")
