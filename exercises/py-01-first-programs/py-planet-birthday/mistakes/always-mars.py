age = int(input("How old are you? "))
year = float(input("How long is the planet's year? "))
new_age = round(age / 1.88, 1)
print("Your age there is " + str(new_age))
