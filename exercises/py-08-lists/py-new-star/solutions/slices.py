def is_known(stars, distance):
    while len(stars) > 1:
        half = len(stars) // 2
        if distance < stars[half]:
            stars = stars[:half]
        else:
            stars = stars[half:]
    return stars == [distance]
