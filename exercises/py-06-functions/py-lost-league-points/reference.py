def league_points(wins: int, draws: int) -> int:
    return wins * 3 + draws
