way = input("Do you go left or right? ")
if way == "left":
    swims = input("Do you swim? ")
    if swims == "yes":
        print("pearl")
    else:
        print("frog")
else:
    knocks = int(input("How many knocks? "))
    if knocks == 3:
        print("crown")
    else:
        print("sock")
