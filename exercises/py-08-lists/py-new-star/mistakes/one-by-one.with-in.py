def is_known(stars, distance):
    return distance in stars
