import random

looks = ["fluffy", "golden", "sleepy"]
animals = ["gecko", "octopus", "penguin", "yak"]

number = int(input("How many creatures? "))
for i in range(number):
    look = random.choice(looks)
    animal = random.choice(animals)
    print("A", look, animal)
