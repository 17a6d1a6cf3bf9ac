hand = input()
pile = input()
if hand < pile:
    print("safe")
else:
    print("crash")
