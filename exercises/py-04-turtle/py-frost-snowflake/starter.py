import turtle

arms = int(input("How many arms? "))
pieces = int(input("How many pieces in each arm? "))
turtle.forward(30)
