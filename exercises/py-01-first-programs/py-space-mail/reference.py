name = input()
planet = input()
print(name + "@" + planet + ".space")
