def dive_score(marks: list[int]) -> int:
    return sum(marks) - min(marks) - max(marks)
