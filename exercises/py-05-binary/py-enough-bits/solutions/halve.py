# The tags start at 0, so the biggest is one less than the number of penguins.
biggest = int(input("Penguins: ")) - 1
bits = 0
while biggest > 0:
    biggest = biggest // 2
    bits += 1
print("Each tag needs", bits, "bits.")
