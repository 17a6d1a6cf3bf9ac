import turtle

flags = int(input("How many flags? "))
turtle.color("red")
for flag in range(flags):
    turtle.begin_fill()
    for side in range(3):
        turtle.forward(40)
        turtle.right(60)
    turtle.end_fill()
turtle.forward(40)
