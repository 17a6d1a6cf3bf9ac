import turtle


def triangles(size, depth):
    for side in range(3):
        if depth > 1:
            triangles(size / 2, depth - 1)
        turtle.forward(size)
        turtle.left(120)
