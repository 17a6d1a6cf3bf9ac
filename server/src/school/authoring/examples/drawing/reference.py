import turtle


def polygon(sides: int, length: int) -> None:
    for _ in range(sides):
        turtle.forward(length)
        turtle.left(360 / sides)
