def ask_move():
    take = int(input("How many do you take? "))
    while take < 1 or take > 3:
        print("That is not allowed.")
        take = int(input("How many do you take? "))
    return take


def computer_move(sticks):
    take = sticks % 4
    print(f"I take {take}. Sticks left: {sticks - take}")
    return take


sticks = int(input("How many sticks? "))
if sticks % 4 != 0:
    sticks -= computer_move(sticks)
while sticks > 0:
    sticks -= ask_move()
    sticks -= computer_move(sticks)
print("I win!")
