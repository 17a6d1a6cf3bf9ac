def league_points(wins, draws):
    points = draws
    for game in range(wins):
        points += 3
    return points
