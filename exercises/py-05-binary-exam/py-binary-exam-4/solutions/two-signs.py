beads = int(input("How many beads? "))
print("Bracelets:", beads // {{size}})
print("Left over:", beads % {{size}})
