def total(row):
    return sum(row) + {{times}} * row[{{place}}]


def best_team(table):
    best = 0
    for i in range(len(table)):
        if total(table[i]) >= total(table[best]):
            best = i
    return best
