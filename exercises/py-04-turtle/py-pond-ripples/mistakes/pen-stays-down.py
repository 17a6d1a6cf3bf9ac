import turtle

rings = int(input("How many rings? "))
radius = 10
for ring in range(rings):
    turtle.goto(0, -radius)
    turtle.circle(radius)
    radius = radius * 2
