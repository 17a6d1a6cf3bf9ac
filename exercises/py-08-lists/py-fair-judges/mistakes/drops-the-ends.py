def dive_score(marks):
    return sum(marks[1:-1])
