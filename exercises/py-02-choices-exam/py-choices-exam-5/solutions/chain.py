water = int(input("How much water? "))
if water < {{low}}:
    print("dry")
elif water <= {{high}}:
    print("happy")
else:
    print("wet")
