def best_team(table: list[list[int]]) -> int:
    totals = [sum(row) for row in table]
    return totals.index(max(totals))
