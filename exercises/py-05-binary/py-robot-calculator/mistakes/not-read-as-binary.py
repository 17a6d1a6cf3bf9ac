first = input("First number: ")
second = input("Second number: ")
total = int(first) + int(second)
print("Total:", bin(total))
