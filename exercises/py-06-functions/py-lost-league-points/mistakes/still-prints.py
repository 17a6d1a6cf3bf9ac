def league_points(wins, draws):
    points = wins * 3 + draws
    print(points)
