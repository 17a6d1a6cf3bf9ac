disks = int(input("How many disks? "))
for disk in range(disks):
    print(" " * (disks - disk) + "*" * (2 * disk - 1))
