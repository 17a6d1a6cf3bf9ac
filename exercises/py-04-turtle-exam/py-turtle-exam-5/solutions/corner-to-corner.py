import turtle

frames = int(input("Frames: "))
for frame in range(frames):
    size = 40 + frame * {{more}}
    turtle.goto(0, size)
    turtle.goto(size, size)
    turtle.goto(size, 0)
    turtle.goto(0, 0)
