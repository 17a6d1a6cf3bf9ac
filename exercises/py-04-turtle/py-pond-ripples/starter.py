import turtle

rings = int(input("How many rings? "))
turtle.circle(10)
