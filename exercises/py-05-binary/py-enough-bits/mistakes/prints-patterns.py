penguins = int(input("How many penguins? "))
patterns = 2
while patterns < penguins:
    patterns = patterns * 2
print("Bits:", patterns)
