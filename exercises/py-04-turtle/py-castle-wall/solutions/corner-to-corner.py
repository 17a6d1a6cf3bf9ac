import turtle

towers = int(input("Towers: "))
turtle.goto(20, 0)
for x in range(20, towers * 40, 40):
    turtle.goto(x, 30)
    turtle.goto(x + 20, 30)
    turtle.goto(x + 20, 0)
    turtle.goto(x + 40, 0)
