import random

while input("roll or stop? ") == "roll":
    die = random.randint(1, 6)
    print("You rolled", die)
    print("You win!" if die == 6 else "You lose.")
