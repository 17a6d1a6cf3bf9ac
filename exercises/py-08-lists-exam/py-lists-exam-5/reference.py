END = "{{end}}"


def best_team(table: list[list[int]]) -> int:
    totals = [sum(row) + int("{{times}}") * row[0 if END == "first" else -1] for row in table]
    return totals.index(max(totals))
