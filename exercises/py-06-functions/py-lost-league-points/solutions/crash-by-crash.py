def league_points(seconds, crashes):
    points = 100 - seconds
    for crash in range(crashes):
        points -= 5
    return points
