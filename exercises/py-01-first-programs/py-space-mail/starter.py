name = input("What is your name? ")
# Ask for the planet. Then print the address.
