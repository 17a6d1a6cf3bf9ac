import turtle

frames = int(input("How many frames? "))
# Draw the squares here.
