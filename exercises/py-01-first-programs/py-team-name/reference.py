colour = input()
animals = input()
print(colour, animals)
