def is_known(stars, distance):
    for star in stars:
        if star == distance:
            return True
    return False
