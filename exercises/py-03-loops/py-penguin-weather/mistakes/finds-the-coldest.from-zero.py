days = int(input("How many days? "))
warmest = 0
for day in range(days):
    temperature = int(input("Temperature? "))
    if temperature < warmest:
        warmest = temperature
print("Warmest:", warmest)
