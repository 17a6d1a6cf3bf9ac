import turtle

rows = int(input("How many rows? "))
turtle.penup()
for row in range(1, rows + 1):
    turtle.goto(-20 * row, 30 * row)
    for pin in range(rows):
        turtle.dot(20)
        turtle.forward(40)
