age = int(input("How old are you? "))
bike = input("Do you have a bike? ")
coins = int(input("How many coins? "))

if age < 5:
    price = 0
elif age <= 15 or age >= 65:
    price = 3
else:
    price = 8

if bike == "yes":
    price = price + 2

if coins >= price:
    print("change", coins - price)
else:
    print("missing", price - coins)
