import random

while input("roll or stop? ") == "roll":
    die = random.randint(1, 6)
    print("You rolled", die)
    if die == 6:
        print("You win!")
    else:
        print("You lose.")
