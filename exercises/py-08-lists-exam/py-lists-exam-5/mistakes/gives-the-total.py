def best_team(table):
    best = sum(table[0])
    for row in table:
        best = max(best, sum(row))
    return best
