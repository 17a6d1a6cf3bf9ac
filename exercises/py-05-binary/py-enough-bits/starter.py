penguins = int(input("How many penguins? "))
