import turtle

mountains = int(input("How many mountains? "))
# Draw the mountains here.
