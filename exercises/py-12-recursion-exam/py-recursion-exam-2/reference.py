def climb(n):
    if n <= 0:
        return {{base}}
    total = climb(n - {{step}}) + n
    return total


print(climb({{start}}))
