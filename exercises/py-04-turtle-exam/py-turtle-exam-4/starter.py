import turtle

mountains = int(input("How many mountains? "))
turtle.forward({{length}})
