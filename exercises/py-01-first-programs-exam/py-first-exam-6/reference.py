litres = float(input("How many litres? "))
bottles = int(input("How many bottles? "))
print("Each bottle gets", round((litres - {{kept}}) / bottles, 1))
