rolls = {{rolls}}
square = 0
for roll in rolls:
    square += roll
    if square == {{foot}}:
        square = {{top}}
    elif square == {{head}}:
        square = {{tail}}
print("You are on", square)
