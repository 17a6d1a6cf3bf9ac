def hanoi(disks, start, goal, spare):
    # This only works for one disk. What do your two friends do?
    print("Move disk", disks, "from", start, "to", goal)


hanoi(int(input("How many disks? ")), "A", "C", "B")
