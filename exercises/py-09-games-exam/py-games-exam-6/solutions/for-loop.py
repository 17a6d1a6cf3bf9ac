import random

score = 0
for question in range(5):
    a = random.randint(2, 9)
    b = random.randint(2, 9)
    answer = int(input(f"What is {a} x {b}? "))
    if answer == a * b:
        score += 1
print("Score:", score)
