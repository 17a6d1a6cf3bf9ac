import turtle


def triangles(size, depth):
    if depth == 0:
        return
    for side in range(3):
        triangles(size / 2, depth - 1)
        turtle.forward(size)
        turtle.left(120)
