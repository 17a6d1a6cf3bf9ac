waiting = int(input("Children: "))
riders = waiting
while waiting > 0:
    if int(input("How tall? ")) < {{limit}}:
        riders -= 1
    waiting -= 1
print(riders, "can go on")
print("Have fun!")
