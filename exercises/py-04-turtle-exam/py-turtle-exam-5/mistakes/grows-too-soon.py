import turtle

frames = int(input("How many frames? "))
length = 40
for frame in range(frames):
    length += {{more}}
    for side in range(4):
        turtle.forward(length)
        turtle.left(90)
