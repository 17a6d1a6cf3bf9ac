import turtle


def polygon(sides, length):
    turtle.forward(length)


polygon(4, 100)
