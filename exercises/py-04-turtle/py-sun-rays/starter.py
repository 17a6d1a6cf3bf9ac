import turtle

rays = int(input("How many rays? "))
turtle.dot(40)
for ray in range(___):
    turtle.forward(80)
    turtle.backward(___)
    turtle.left(___)
