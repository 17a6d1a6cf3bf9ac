def move(square, roll):
    return min(square + roll, {{end}})
