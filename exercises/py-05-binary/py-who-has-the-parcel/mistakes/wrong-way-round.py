children = int(input("How many children? "))
passes = int(input("How many passes? "))
print("The parcel is with child", children % passes + 1)
