square = int(input("Which square? "))
grains = 2 ** (square - 1)
print("Grains:", grains)
print("Kilograms:", round(grains / 40000))
