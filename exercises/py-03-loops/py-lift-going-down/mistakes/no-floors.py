top = int(input("From which floor? "))
bottom = int(input("Down to which floor? "))
for floor in range(top, bottom, 1):
    print(floor, end=" ")
print("Ding!")
