numbers = []
for number in range(1, 101):
    numbers.append(number)

for turn in range(1, 8):
    middle = len(numbers) // 2
    print("Guess", turn, "is", numbers[middle], "and I have", 7 - turn, "more.")
    reply = input("Well? ")
    if reply == "yes":
        break
    if reply == "lower":
        numbers = numbers[:middle]
    else:
        numbers = numbers[middle + 1 :]
