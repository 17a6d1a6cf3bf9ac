import random

while input("roll or stop? ") == "roll":
    print("You rolled", random.randint(1, 6))
    if random.randint(1, 6) == 6:
        print("You win!")
    else:
        print("You lose.")
