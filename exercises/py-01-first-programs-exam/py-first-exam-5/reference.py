adults = int(input())
children = int(input())
print("You pay", adults * {{adult}} + children * {{child}})
