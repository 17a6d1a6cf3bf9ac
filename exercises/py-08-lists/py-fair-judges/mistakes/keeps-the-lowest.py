def dive_score(marks):
    return sum(marks) - max(marks)
