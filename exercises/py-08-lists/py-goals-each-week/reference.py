def weekly_goals(table: list[list[int]]) -> list[int]:
    return [sum(row[week] for row in table) for week in range(len(table[0]))]
