def total(row):
    return sum(row) + {{times}} * row[{{place}}]


def best_team(table):
    best = total(table[0])
    for row in table:
        best = max(best, total(row))
    return best
