import turtle

pins = int(input("Rows: "))
turtle.penup()
while pins > 0:
    for pin in range(pins):
        turtle.dot(20, "brown")
        turtle.forward(40)
    turtle.backward(pins * 40 - 20)
    turtle.right(90)
    turtle.forward(30)
    turtle.left(90)
    pins -= 1
