def dive_score(marks):
    return sum(marks) - min(marks) - max(marks)
