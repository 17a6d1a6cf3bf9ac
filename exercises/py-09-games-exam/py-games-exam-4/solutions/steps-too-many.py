def move(square, roll):
    square += roll
    if square > {{end}}:
        extra = square - {{end}}
        square = {{end}} - extra
    return square
