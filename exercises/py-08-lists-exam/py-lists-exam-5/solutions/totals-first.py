def best_team(table):
    totals = []
    for row in table:
        bonus = {{times}} * row[{{place}}]
        totals.append(sum(row) + bonus)
    position = 0
    while totals[position] != max(totals):
        position += 1
    return position
