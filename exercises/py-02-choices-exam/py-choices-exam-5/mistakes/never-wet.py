water = int(input("How much water? "))
if water < {{low}}:
    print("dry")
elif water >= {{low}}:
    print("happy")
else:
    print("wet")
