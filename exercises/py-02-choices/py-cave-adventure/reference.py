way = input("Do you go left or right? ")
if way == "left":
    swims = input("Do you swim? ")
    if swims == "yes":
        print("You dive, and find a pearl.")
    else:
        print("A frog jumps on your foot.")
else:
    knocks = int(input("How many knocks? "))
    if knocks >= 3:
        print("The door opens. A crown!")
    else:
        print("You find only an old sock.")
