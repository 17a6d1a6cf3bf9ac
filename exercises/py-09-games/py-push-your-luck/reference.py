import random

score = 0
while input("roll or stop? ") == "roll":
    die = random.randint(1, 6)
    print("You rolled", die)
    if die == 1:
        score = 0
        break
    score += die
    print("Score:", score)
print("Final score:", score)
