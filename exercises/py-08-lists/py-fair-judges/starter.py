def dive_score(marks):
    return 0


print(dive_score([7, 9, 2, 8, 6]))
