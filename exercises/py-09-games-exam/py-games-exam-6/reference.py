import random

score = 0
for _ in range(5):
    a, b = random.randint(2, 9), random.randint(2, 9)
    score += int(input(f"What is {a} x {b}? ")) == a * b
print("Score:", score)
