disks = int(input("How many disks? "))
for disk in range(1, disks + 1):
    print(" " * (disks - disk) + "*" * (2 * disk - 1))
