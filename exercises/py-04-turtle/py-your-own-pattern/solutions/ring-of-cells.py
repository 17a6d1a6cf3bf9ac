import turtle

# A ring of twelve cells
for cell in range(12):
    # One cell, with six sides
    turtle.color("teal")
    for side in range(6):
        turtle.forward(40)
        turtle.left(60)
    # A dot outside it
    turtle.penup()
    turtle.forward(95)
    turtle.color("orange")
    turtle.dot(14)
    turtle.backward(95)
    turtle.pendown()
    turtle.left(30)
