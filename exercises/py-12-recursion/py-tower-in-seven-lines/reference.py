def hanoi(disks: int, start: str, goal: str, spare: str) -> None:
    if disks == 0:
        return
    hanoi(disks - 1, start, spare, goal)
    print("Move disk", disks, "from", start, "to", goal)
    hanoi(disks - 1, spare, goal, start)


hanoi(int(input("How many disks? ")), "A", "C", "B")
