import turtle

rows = int(input("How many rows? "))
for row in range(rows):
    for pin in range(row + 1):
        turtle.goto(40 * pin - 20 * row, 30 * row)
        turtle.dot(20)
