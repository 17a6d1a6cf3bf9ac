import random

turn = 0
while True:
    if input("Again? ") == "stop":
        break
    turn += 1
    face = random.choice([1, 2, 3, 4, 5, 6])
    if face < 6:
        print(f"Turn {turn}: only a {face}. You need a 6 to win.")
    else:
        print(f"Turn {turn}: a six! Hooray!")
