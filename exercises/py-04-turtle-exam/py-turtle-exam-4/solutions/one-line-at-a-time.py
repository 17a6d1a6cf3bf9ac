import turtle

lines = 2 * int(input("Mountains: "))
slope = 60
while lines > 0:
    turtle.left(slope)
    turtle.forward({{length}})
    turtle.right(slope)
    slope = -slope
    lines -= 1
