days = int(input("How many days? "))
for day in range(days):
    warmest = -100
    temperature = int(input("Temperature? "))
    if temperature > warmest:
        warmest = temperature
print("Warmest:", warmest)
