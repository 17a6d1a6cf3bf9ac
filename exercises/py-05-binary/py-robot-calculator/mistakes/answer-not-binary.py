first = input("First number: ")
second = input("Second number: ")
total = int(first, 2) + int(second, 2)
print("Total:", total)
