litres = float(input("Litres? "))
bottles = int(input("Bottles? "))
print((litres - {{kept}}) / bottles)
