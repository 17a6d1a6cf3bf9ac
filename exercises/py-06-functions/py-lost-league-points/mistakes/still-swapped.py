def league_points(wins, draws):
    points = wins + draws * 3
    return points
