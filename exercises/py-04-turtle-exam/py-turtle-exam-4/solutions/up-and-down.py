import turtle

mountains = int(input("How many mountains? "))
turtle.left(60)
for mountain in range(mountains):
    turtle.forward({{length}})
    turtle.right(120)
    turtle.forward({{length}})
    turtle.left(120)
