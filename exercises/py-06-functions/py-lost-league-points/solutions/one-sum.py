def league_points(seconds, crashes):
    points = 100 - seconds - crashes * 5
    return points


print("My robot has", league_points(30, 2), "points")
