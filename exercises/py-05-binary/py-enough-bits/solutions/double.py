penguins = int(input("How many penguins? "))
bits = 1
patterns = 2
while patterns < penguins:
    bits += 1
    patterns = patterns * 2
print("Bits:", bits)
