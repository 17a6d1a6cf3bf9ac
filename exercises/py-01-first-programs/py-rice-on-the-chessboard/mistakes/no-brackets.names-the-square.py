square = int(input("Which square? "))
grains = 2 ** square - 1
print("Square", square, "has", grains, "grains.")
print("Kilograms:", round(grains / 40000))
