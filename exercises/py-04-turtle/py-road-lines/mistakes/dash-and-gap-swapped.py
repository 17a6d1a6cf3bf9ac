import turtle

dashes = int(input("How many dashes? "))
for dash in range(dashes):
    turtle.forward(15)
    turtle.penup()
    turtle.forward(30)
    turtle.pendown()
