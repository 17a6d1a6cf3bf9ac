hand = int(input())
pile = int(input())
if hand > pile:
    print("safe")
else:
    print("crash")
