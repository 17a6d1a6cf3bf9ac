import turtle

dashes = int(input("How many dashes? "))
for dash in range(dashes):
    turtle.forward(30)
    turtle.forward(15)
    turtle.pendown()
