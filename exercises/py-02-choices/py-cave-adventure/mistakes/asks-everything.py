way = input("Do you go left or right? ")
swims = input("Do you swim? ")
knocks = int(input("How many knocks? "))
if way == "left":
    if swims == "yes":
        print("pearl")
    else:
        print("frog")
elif knocks >= 3:
    print("crown")
else:
    print("sock")
