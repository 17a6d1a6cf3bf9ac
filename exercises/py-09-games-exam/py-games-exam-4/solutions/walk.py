def move(square, roll):
    step = 1
    for i in range(roll):
        square += step
        if square == {{end}}:
            step = -1
    return square
