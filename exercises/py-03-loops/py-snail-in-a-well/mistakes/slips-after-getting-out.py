depth = int(input("How deep is the well? "))
climb = int(input("How far does it climb? "))
slip = int(input("How far does it slip? "))
height = 0
day = 0
while True:
    day += 1
    height += climb
    height -= slip
    if height >= depth:
        break
print("Out on day", day)
