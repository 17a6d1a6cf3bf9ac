import random

low, high = int("{{low}}"), int("{{high}}")
right = 0
for _ in range(int("{{count}}")):
    a, b = random.randint(low, high), random.randint(low, high)
    right += int(input(f"What is {a} x {b}? ")) == a * b
print("Score:", right * int("{{worth}}"))
