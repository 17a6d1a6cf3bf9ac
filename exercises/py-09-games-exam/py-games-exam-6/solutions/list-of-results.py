import random


def ask(number):
    table = [2, 3, 4, 5, 6, 7, 8, 9]
    first = random.choice(table)
    second = random.choice(table)
    print("Question", number, "of 5:", first, "times", second)
    if input("> ") == str(first * second):
        print("Yes!")
        return 1
    print(f"No, {first} * {second} = {first * second}")
    return 0


results = []
while len(results) < 5:
    results.append(ask(len(results) + 1))
print(f"You got {sum(results)} out of 5.")
