spaces = int(input("Disks: "))
print("Here is your tower!")
stars = "*"
while spaces > 0:
    print(" " * spaces, stars)
    stars += "**"
    spaces -= 1
