import turtle

rows = int(input("How many rows? "))
# Draw the pins, one row at a time.
