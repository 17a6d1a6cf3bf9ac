children = int(input("Children: "))
passes = int(input("Passes: "))
child = 1
for turn in range(passes):
    if child == children:
        child = 1
    else:
        child += 1
print("Child", child, "wins!")
