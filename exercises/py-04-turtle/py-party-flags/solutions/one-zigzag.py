import turtle

flags = int(input("Flags: "))
turtle.color("red")
turtle.begin_fill()
turtle.right(60)
for flag in range(flags):
    turtle.forward(40)
    turtle.left(120)
    turtle.forward(40)
    turtle.right(120)
turtle.goto(0, 0)
turtle.end_fill()
