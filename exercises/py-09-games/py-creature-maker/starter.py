import random

looks = ["fluffy", "golden", "sleepy"]
animals = ["gecko", "octopus", "penguin", "yak"]

# Ask how many creatures, then make them.
