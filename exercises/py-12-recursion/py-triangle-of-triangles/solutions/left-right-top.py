import turtle


def triangles(size, depth):
    if depth == 0:
        for side in range(3):
            turtle.forward(size)
            turtle.left(120)
        return
    half = size / 2
    triangles(half, depth - 1)
    turtle.forward(half)
    triangles(half, depth - 1)
    turtle.backward(half)
    turtle.left(60)
    turtle.forward(half)
    turtle.right(60)
    triangles(half, depth - 1)
    turtle.left(60)
    turtle.backward(half)
    turtle.right(60)
