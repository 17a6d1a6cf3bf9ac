import random

looks = ["fluffy", "golden", "sleepy"]
animals = ["gecko", "octopus", "penguin", "yak"]


def pick(words):
    return words[random.randint(0, len(words) - 1)]


print("Welcome to the zoo!")
left = int(input("Size of your zoo: "))
while left > 0:
    print(f"This {pick(animals).upper()} is very {pick(looks)}.")
    left -= 1
print("Do not feed the yak!")
