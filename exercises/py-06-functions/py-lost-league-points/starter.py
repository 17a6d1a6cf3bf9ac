def league_points(wins, draws):
    points = wins + draws * 3
    print(points)


print("My team has", league_points(4, 2), "points")
