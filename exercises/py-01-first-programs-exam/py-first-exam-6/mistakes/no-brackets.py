litres = float(input("Litres? "))
bottles = int(input("Bottles? "))
print(round(litres - {{kept}} / bottles, 1))
