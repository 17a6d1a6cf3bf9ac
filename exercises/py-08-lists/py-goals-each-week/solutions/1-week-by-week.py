def weekly_goals(table):
    totals = []
    for week in range(len(table[0])):
        total = 0
        for row in table:
            total += row[week]
        totals.append(total)
    return totals
