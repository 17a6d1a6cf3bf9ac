def league_points(seconds, crashes):
    crashes = 2
    points = 100 - seconds - crashes * 5
    return points
