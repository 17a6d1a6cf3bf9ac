sticks = int(input("How many sticks? "))
while sticks:
    if take := sticks % 4:
        print(f"I take {take}. Sticks left: {sticks - take}")
    else:
        while (take := int(input("How many do you take? "))) not in (1, 2, 3):
            print("That is not allowed.")
    sticks -= take
print("I win!")
