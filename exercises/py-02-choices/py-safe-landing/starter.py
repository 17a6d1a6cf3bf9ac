hand = int(input("Size of the disk in your hand? "))
