children = int(input("How many children? "))
riders = 0
for child in range(children):
    height = int(input("Height? "))
    if height > {{limit}}:
        riders += 1
print("Can ride:", riders)
