colour = input("Pick a colour. ")
animals = input("Pick some animals. ")
print(colour, animals)
