litres = float(input("Litres? "))
bottles = int(input("Bottles? "))
print(round(litres / bottles, 1))
