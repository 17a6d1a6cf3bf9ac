total = 0
for turn in range({{count}}):
    total += int(input("Bit: ")) * 2**turn
print("The number is", total)
