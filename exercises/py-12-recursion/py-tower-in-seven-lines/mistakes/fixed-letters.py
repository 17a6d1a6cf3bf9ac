def hanoi(disks, start, goal, spare):
    if disks == 0:
        return
    hanoi(disks - 1, "A", "B", "C")
    print("Move disk", disks, "from", start, "to", goal)
    hanoi(disks - 1, "B", "C", "A")


hanoi(int(input("How many disks? ")), "A", "C", "B")
