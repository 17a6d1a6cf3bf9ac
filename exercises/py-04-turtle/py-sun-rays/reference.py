import turtle

rays = int(input("How many rays? "))
turtle.dot(40)
for ray in range(rays):
    turtle.forward(80)
    turtle.backward(80)
    turtle.left(360 / rays)
