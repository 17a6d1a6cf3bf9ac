print("Welcome to the island boat!")
age = int(input("Age: "))
bike = input("Bike: ") == "yes"
left = int(input("Coins: "))
if age >= 5:
    left = left - 3
if age > 15 and age < 65:
    left = left - 5
if bike:
    left = left - 2
if left < 0:
    print("Sorry,", 0 - left, "coins are missing.")
else:
    print("Your change is", left)
    print("Have a good trip!")
