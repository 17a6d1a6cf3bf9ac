depth = int(input("How deep is the well? "))
climb = int(input("How far does it climb? "))
slip = int(input("How far does it slip? "))
height = 0
day = 0
while True:
    height += climb
    if height >= depth:
        break
    height -= slip
    day += 1
print("Out on day", day)
