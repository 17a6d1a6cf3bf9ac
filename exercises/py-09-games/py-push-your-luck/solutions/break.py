import random

score = 0
while True:
    move = input("roll or stop? ")
    if move == "stop":
        print("You keep", score)
        break
    die = random.randint(1, 6)
    print("You rolled", die)
    if die == 1:
        print("Oh no! Score: 0")
        break
    score += die
    print("Score:", score)
