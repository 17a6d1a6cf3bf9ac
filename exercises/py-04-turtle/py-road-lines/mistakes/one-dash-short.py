import turtle

dashes = int(input("How many dashes? "))
for dash in range(1, dashes):
    turtle.forward(30)
    turtle.penup()
    turtle.forward(15)
    turtle.pendown()
