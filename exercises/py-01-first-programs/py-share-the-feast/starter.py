food = float(input("Price of the food? "))
