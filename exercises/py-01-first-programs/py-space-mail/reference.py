name = input("What is your name? ")
planet = input("Which planet? ")
print(name + "@" + planet + ".space")
