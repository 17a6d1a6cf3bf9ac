def bests(results: list[tuple[str, int]]) -> dict[str, int]:
    best: dict[str, int] = {}
    for name, score in results:
        best[name] = max(score, best.get(name, score))
    return best
