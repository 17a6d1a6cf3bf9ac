juice = float(input("How much juice? "))
juice = juice - {{kept}}
bottles = input("How many bottles? ")
each = juice / int(bottles)
each = round(each, 1)
print(each, "litres in each of the", bottles, "bottles")
