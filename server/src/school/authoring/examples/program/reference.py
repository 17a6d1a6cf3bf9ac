number = int(input("Which table? "))
last = int(input("How far? "))
for times in range(1, last + 1):
    print(times, "x", number, "=", times * number)
