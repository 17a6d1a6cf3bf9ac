def hanoi(disks, start, goal, spare):
    if disks == 1:
        return
    hanoi(disks - 1, start, spare, goal)
    print("Move disk", disks, "from", start, "to", goal)
    hanoi(disks - 1, spare, goal, start)


hanoi(int(input("How many disks? ")), "A", "C", "B")
