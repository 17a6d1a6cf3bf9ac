def dive_score(marks):
    total = 0
    for mark in sorted(marks)[1:-1]:
        total += mark
    return total
