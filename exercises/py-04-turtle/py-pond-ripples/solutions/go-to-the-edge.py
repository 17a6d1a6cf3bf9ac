import turtle

rings = int(input("How many rings? "))
radius = 10
for ring in range(rings):
    turtle.penup()
    turtle.goto(0, -radius)
    turtle.pendown()
    turtle.circle(radius)
    radius = radius * 2
