beads = int(input("How many beads? "))
