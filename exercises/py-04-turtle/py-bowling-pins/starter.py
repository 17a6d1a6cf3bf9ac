import turtle

rows = int(input("How many rows? "))
turtle.dot(20)
