bits = ""
for turn in range({{count}}):
    bits = bits + input("Bit: ")
print("The number is", int(bits, 2))
