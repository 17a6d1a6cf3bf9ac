import turtle


def triangles(size, depth):
    for side in range(3):
        if depth == 0:
            turtle.forward(size)
        else:
            triangles(size / 2, depth - 1)
            turtle.forward(size / 2)
        turtle.left(120)
