beads = int(input("Beads: "))
made = 0
while beads >= {{size}}:
    beads -= {{size}}
    made += 1
print("She makes", made, "and has", beads, "left.")
