def best_team(table):
    totals = []
    for row in table:
        totals.append(sum(row))
    position = 0
    while totals[position] != max(totals):
        position += 1
    return position
