first = input("First number: ")
second = input("Second number: ")
total = int(first + second, 2)
print("Total:", bin(total))
