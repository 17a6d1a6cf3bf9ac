number = 0
for turn in range({{count}}):
    number = number * 2 + int(input("Bit: "))
print("The number is", number)
