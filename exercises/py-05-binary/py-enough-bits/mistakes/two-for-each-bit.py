penguins = int(input("How many penguins? "))
bits = penguins // 2
if penguins % 2 == 1:
    bits += 1
print("Bits:", bits)
