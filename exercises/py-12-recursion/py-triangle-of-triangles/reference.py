import turtle


def triangles(size: float, depth: int) -> None:
    for _ in range(3):
        if depth > 0:
            triangles(size / 2, depth - 1)
        turtle.forward(size)
        turtle.left(120)
