place = int(input("Which place? "))
