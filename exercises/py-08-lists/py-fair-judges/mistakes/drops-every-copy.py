def dive_score(marks):
    total = 0
    for mark in marks:
        if mark != min(marks) and mark != max(marks):
            total += mark
    return total
