children = int(input("How many children? "))
for child in range(children):
    riders = 0
    height = int(input("Height? "))
    if height >= {{limit}}:
        riders += 1
print("Can ride:", riders)
