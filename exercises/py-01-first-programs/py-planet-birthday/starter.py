age = int(input("How old are you? "))
year = ___(input("How long is the planet's year? "))
new_age = ___
print("Your age there is " + ___)
