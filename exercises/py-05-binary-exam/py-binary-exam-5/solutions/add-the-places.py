place = 2 ** ({{count}} - 1)
total = 0
while place > 0:
    if input("Next bit? ") == "1":
        total += place
    place = place // 2
print(total)
