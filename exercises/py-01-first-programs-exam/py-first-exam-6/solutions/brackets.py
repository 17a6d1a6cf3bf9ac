litres = float(input("Litres? "))
bottles = int(input("Bottles? "))
print("Each bottle gets", round((litres - {{kept}}) / bottles, 1))
