import turtle

towers = int(input("How many towers? "))
turtle.forward(20)
