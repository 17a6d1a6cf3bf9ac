children = int(input("How many children? "))
riders = 0
for child in range(children):
    height = int(input("Height? "))
    if height >= {{limit}}:
        riders += height
print("Can ride:", riders)
