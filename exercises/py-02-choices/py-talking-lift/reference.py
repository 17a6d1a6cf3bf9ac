now = int(input("Which floor is the lift on? "))
wanted = int(input("Which floor do you want? "))
if wanted > now:
    print("up", wanted - now)
elif wanted < now:
    print("down", now - wanted)
else:
    print("stay")
