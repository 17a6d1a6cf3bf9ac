def league_points(wins, draws):
    points = wins * 3 + draws
    return points


print("My team has", league_points(4, 2), "points")
