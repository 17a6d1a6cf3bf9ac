def weekly_goals(table):
    totals = []
    # Add one total for each week.
    return totals


print(weekly_goals([[1, 0, 2], [3, 1, 0]]))
