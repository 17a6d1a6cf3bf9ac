import turtle

# A cloth of diamonds, with a gold stripe from corner to corner
turtle.left(45)
for row in range(4):
    for column in range(4):
        turtle.penup()
        turtle.goto(column * 45, row * 45)
        turtle.pendown()
        if row == column:
            turtle.color("gold")
        else:
            turtle.color("green")
        # One diamond
        turtle.begin_fill()
        for side in range(4):
            turtle.forward(30)
            turtle.left(90)
        turtle.end_fill()
