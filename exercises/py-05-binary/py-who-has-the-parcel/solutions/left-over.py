children = int(input("How many children? "))
passes = int(input("How many passes? "))
left_over = passes % children
print("The parcel is with child", 1 + left_over)
