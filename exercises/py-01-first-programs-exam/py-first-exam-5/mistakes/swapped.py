children = int(input("Children? "))
adults = int(input("Adults? "))
print(adults * {{adult}} + children * {{child}})
