way = input("left or right? ")
thing = "sock"
if way == "left":
    thing = "frog"
    print("You see a lake.")
if way == "left" and input("Swim? ") == "yes":
    thing = "pearl"
if way == "right" and int(input("Knocks? ")) > 2:
    thing = "crown"
print("You go home with a " + thing + ".")
