import turtle

mountains = int(input("How many mountains? "))
for mountain in range(mountains):
    turtle.left(60)
    turtle.forward({{length}})
    turtle.right(120)
    turtle.forward({{length}})
