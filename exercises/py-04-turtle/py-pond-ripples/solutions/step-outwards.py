import turtle

rings = int(input("Rings: "))
turtle.color("blue")
for ring in range(rings):
    turtle.circle(10 * 2**ring)
    turtle.penup()
    turtle.right(90)
    turtle.forward(10 * 2**ring)
    turtle.left(90)
    turtle.pendown()
