print("Welcome to Space Mail!")
address = input("Name: ")
address = address + "@"
address = address + input("Planet: ")
address = address + ".space"
print("Your address is", address)
