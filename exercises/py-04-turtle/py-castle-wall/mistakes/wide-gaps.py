import turtle

towers = int(input("How many towers? "))
for tower in range(towers):
    turtle.forward(20)
    turtle.left(90)
    turtle.forward(30)
    turtle.right(90)
    turtle.forward(20)
    turtle.right(90)
    turtle.forward(30)
    turtle.left(90)
    turtle.forward(20)
