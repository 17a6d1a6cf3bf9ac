import turtle

length = {{length}}
walked = 0
for shape in range(2):
    for side in range(3):
        turtle.forward(length)
        turtle.left(120)
        walked += length
    length += {{more}}
