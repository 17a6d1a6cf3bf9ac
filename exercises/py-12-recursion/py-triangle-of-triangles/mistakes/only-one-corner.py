import turtle


def triangles(size, depth):
    for side in range(3):
        turtle.forward(size)
        turtle.left(120)
    if depth > 0:
        triangles(size / 2, depth - 1)
