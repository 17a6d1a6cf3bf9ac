litres = float(input())
bottles = int(input())
print("Each bottle gets", round((litres - {{kept}}) / bottles, 1))
