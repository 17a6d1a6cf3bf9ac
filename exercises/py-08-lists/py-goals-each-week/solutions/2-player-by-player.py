def weekly_goals(table):
    totals = table.pop()
    for row in table:
        for week in range(len(row)):
            totals[week] += row[week]
    return totals
