import turtle

arms = int(input("Arms: "))
pieces = int(input("Pieces: "))
turtle.color("skyblue")
turtle.left(90)
for arm in range(arms):
    turtle.forward(pieces * 30)
    for piece in range(pieces):
        for angle in range(-45, 46, 90):
            turtle.right(angle)
            turtle.forward(15)
            turtle.backward(15)
            turtle.left(angle)
        turtle.backward(30)
    turtle.right(360 / arms)
