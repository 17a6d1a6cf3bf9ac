top = int(input("From which floor? "))
bottom = int(input("Down to which floor? "))
for floor in range(0, top - bottom + 1, 1):
    print(top - floor, end=" ")
print("Ding!")
