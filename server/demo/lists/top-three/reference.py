from heapq import nlargest


def top_three(scores: list[int]) -> list[int]:
    return nlargest(3, scores)
