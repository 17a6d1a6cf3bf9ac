import turtle

frames = int(input("How many frames? "))
turtle.forward(40)
