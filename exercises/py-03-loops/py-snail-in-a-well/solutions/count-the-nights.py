to_go = int(input("Depth: "))
up = int(input("Up: "))
down = int(input("Down: "))
nights = 0
while to_go > up:
    to_go = to_go - up + down
    nights = nights + 1
print("It takes", nights + 1, "days")
