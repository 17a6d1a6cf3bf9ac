import random

score = 0
for question in range({{count}}):
    a = random.randint({{low}}, {{high}})
    b = random.randint({{low}}, {{high}})
    answer = int(input(f"What is {a} x {b}? "))
    if answer == a * b:
        score += {{worth}}
print("Score:", score)
