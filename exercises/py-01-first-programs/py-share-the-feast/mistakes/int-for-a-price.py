food = float(input("Price of the food? "))
drinks = int(input("Price of the drinks? "))
friends = int(input("How many friends? "))
print(round((food + drinks) / friends, 2))
