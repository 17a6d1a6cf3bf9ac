adults = int(input("Adults? "))
children = int(input("Children? "))
print((adults + children) * {{adult}})
