water = int(input("Water: "))
if water > {{high}}:
    print("I am too wet!")
if water >= {{low}} and water <= {{high}}:
    print("I am happy.")
if not water >= {{low}}:
    print("I am too dry!")
