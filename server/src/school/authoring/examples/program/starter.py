number = int(input("Which table? "))
last = int(input("How far? "))
