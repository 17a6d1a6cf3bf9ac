def hanoi(disks, start, goal, spare):
    if disks == 0:
        return
    hanoi(disks - 1, start, goal, spare)
    print("Move disk", disks, "from", start, "to", goal)
    hanoi(disks - 1, spare, goal, start)


hanoi(int(input("How many disks? ")), "A", "C", "B")
