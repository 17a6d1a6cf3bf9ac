import random


def ask(number):
    table = list(range({{low}}, {{high}} + 1))
    first = random.choice(table)
    second = random.choice(table)
    print("Question", number, "of {{count}}:", first, "times", second)
    if input("> ") == str(first * second):
        print("Yes!")
        return {{worth}}
    print(f"No, {first} * {second} = {first * second}")
    return 0


results = []
while len(results) < {{count}}:
    results.append(ask(len(results) + 1))
best = {{count}} * {{worth}}
print(f"You got {sum(results)} out of {best}.")
