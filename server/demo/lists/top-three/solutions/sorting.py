def top_three(scores: list[int]) -> list[int]:
    return sorted(scores, reverse=True)[:3]
