import random

looks = ["fluffy", "golden", "sleepy"]
animals = ["gecko", "octopus", "penguin", "yak"]

for _ in range(int(input("How many creatures? "))):
    print("A", random.choice(looks), random.choice(animals))
