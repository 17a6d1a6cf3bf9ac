import turtle

rings = int(input("How many rings? "))
radius = 10
for ring in range(rings):
    turtle.circle(radius)
    turtle.right(90)
    turtle.forward(radius)
    turtle.left(90)
    radius = radius * 2
