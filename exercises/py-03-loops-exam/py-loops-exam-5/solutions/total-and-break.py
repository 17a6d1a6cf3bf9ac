total = 0
lorries = 0
while True:
    weight = int(input("Weight? "))
    if total + weight > {{limit}}:
        break
    if weight > 0:
        total += weight
        lorries += 1
print("Lorries:", lorries)
