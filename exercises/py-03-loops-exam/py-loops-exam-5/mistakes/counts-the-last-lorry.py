total = 0
lorries = 0
while True:
    weight = int(input("Weight? "))
    if total + weight > {{limit}}:
        lorries += 1
        break
    if weight > 0:
        total += weight
        lorries += 1
print("Lorries:", lorries)
