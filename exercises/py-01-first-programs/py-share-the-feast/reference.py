food = float(input("Price of the food? "))
drinks = float(input("Price of the drinks? "))
friends = int(input("How many friends? "))
print("Each friend pays", round((food + drinks) / friends, 2))
