number = int(input("Which number? "))
print("Here is your row.")
place = 128
while place >= 1:
    if number >= place:
        print("#", end="")
        number -= place
    else:
        print(".", end="")
    place = place // 2
print()
