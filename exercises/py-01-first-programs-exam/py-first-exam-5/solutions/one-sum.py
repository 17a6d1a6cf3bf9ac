adults = int(input("Adults? "))
children = int(input("Children? "))
print("You pay", adults * {{adult}} + children * {{child}})
