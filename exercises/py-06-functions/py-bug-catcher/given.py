def can_ride(height):
    return height >= 120 and height <= 190
