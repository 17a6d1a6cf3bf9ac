hand = int(input("Size of the disk in your hand? "))
pile = int(input("Size of the disk on the pile? "))
if hand < pile:
    print("safe")
print("crash")
