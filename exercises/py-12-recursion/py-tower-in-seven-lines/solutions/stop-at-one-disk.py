def show(disk, start, goal):
    print(f"Disk {disk}: {start} -> {goal}")


def hanoi(disks, start, goal, spare):
    if disks == 1:
        show(1, start, goal)
    else:
        hanoi(disks - 1, start, spare, goal)
        show(disks, start, goal)
        hanoi(disks - 1, spare, goal, start)


disks = int(input("Disks: "))
print(f"Here is how to get {disks} disks from A to C.")
hanoi(disks, "A", "C", "B")
print("Done in", 2**disks - 1, "moves!")
