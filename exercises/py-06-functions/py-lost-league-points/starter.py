def league_points(seconds, crashes):
    crashes = 2
    points = 100 - seconds - crashes * 5
    print(points)


print("My robot has", league_points(30, 2), "points")
