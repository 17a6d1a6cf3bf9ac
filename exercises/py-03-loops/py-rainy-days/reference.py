total = 0
wet_days = 0
for day in range(4):
    rain = int(input("How much rain? "))
    if rain > 0:
        total += rain
        wet_days += 1
print(total, wet_days)
