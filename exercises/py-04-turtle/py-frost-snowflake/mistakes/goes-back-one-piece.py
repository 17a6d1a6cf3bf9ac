import turtle

arms = int(input("How many arms? "))
pieces = int(input("How many pieces in each arm? "))
for arm in range(arms):
    for piece in range(pieces):
        turtle.forward(30)
        turtle.left(45)
        turtle.forward(15)
        turtle.backward(15)
        turtle.right(90)
        turtle.forward(15)
        turtle.backward(15)
        turtle.left(45)
    turtle.backward(30)
    turtle.left(360 / arms)
