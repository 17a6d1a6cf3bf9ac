power = {{start}}
gems = 0
for move in ["dig", "dig", "rest", "dig"]:
    if move == "rest":
        power += {{charge}}
    elif power >= {{cost}}:
        gems += power
        power -= {{cost}}
    else:
        gems -= 1
print(power, gems)
