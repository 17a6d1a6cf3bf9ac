import turtle


def edge(length, depth):
    if depth == 0:
        turtle.forward(length)
    else:
        edge(length / 3, depth - 1)
        turtle.left(60)
        edge(length / 3, depth - 1)
        turtle.right(120)
        edge(length / 3, depth - 1)
        turtle.left(60)
        edge(length / 3, depth - 1)
