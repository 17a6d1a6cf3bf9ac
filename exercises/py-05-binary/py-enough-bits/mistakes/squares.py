penguins = int(input("How many penguins? "))
bits = 1
while bits**2 < penguins:
    bits += 1
print("Bits:", bits)
