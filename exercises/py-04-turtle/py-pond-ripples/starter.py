import turtle

rings = int(input("How many rings? "))
# Draw the rings, from the smallest to the biggest.
