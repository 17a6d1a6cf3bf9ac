def weekly_goals(table):
    totals = []
    for row in table:
        totals.append(sum(row))
    return totals
