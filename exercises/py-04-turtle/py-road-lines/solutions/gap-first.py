import turtle

dashes = int(input("How many dashes? "))
for dash in range(dashes):
    turtle.penup()
    turtle.forward(15)
    turtle.pendown()
    turtle.forward(30)
