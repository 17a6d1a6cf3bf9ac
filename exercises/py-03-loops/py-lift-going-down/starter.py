top = int(input("From which floor? "))
bottom = int(input("Down to which floor? "))
for floor in range(___, ___, ___):
    print(___, end=" ")
print("Ding!")
