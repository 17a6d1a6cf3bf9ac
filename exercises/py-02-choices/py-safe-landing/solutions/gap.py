gap = int(input("Top disk: ")) - int(input("Bottom disk: "))
if gap > 0:
    print("Crash! That disk is too big.")
if gap < 0:
    print("That move is safe.")
