def league_points(seconds, crashes):
    points = 100 - seconds - crashes * 5
    print(points)
