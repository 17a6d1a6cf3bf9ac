penguins = int(input("How many penguins? "))
bits = 1
while 2**bits <= penguins:
    bits += 1
print("Bits:", bits)
