def double(number):
    return number * 2


def grow(start):
    return double(start - 1) + 3


height = {{height}}
height = grow(height)
height = grow(height)
print(height)
