total = 0
for turn in range({{count}}):
    total += int(input("Bit: "))
print("The number is", total)
