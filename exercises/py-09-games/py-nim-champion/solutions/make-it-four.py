print("Welcome to Nim. Take the last one to win.")
pile = int(input("Pick a pile from 5 to 30: "))
safe = pile // 4 * 4
if safe == pile:
    print("After you!")
else:
    print(pile, "-", pile - safe, "=", safe)
    pile = safe

while pile > 0:
    print("|" * pile)
    yours = int(input("1, 2 or 3? "))
    if yours in [1, 2, 3]:
        print("You leave", pile - yours)
        pile -= 4
        print(pile, "remain, now that I have had", 4 - yours)
    else:
        print("You cannot take", yours)
print("You lose. Better luck next time!")
