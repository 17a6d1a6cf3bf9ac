disks = int(input("How many disks? "))
