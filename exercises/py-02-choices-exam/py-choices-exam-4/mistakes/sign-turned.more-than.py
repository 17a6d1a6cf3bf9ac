bag = int(input("How heavy is the bag? "))
if bag > {{limit}}:
    print("free")
else:
    print("pay")
