def league_points(seconds, crashes):
    crashes = 0
    points = 100 - seconds - crashes * 5
    return points
