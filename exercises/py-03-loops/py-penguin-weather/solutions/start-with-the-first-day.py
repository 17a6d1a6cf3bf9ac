days = int(input("Days: "))
best = int(input("First day: "))
for day in range(2, days + 1):
    today = int(input("Day " + str(day) + ": "))
    if best < today:
        best = today
print("The warmest day was", best, "degrees.")
print("Brrr!")
