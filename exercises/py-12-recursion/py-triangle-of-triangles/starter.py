import turtle


def triangles(size, depth):
    for side in range(3):
        turtle.forward(size)
        turtle.left(120)


triangles(200, 2)
