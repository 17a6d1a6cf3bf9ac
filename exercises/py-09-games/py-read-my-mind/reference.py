print("Think of a number from 1 to 100.")
low, high = 1, 100
while (answer := input(f"Is it {(guess := (low + high) // 2)}? ")) != "yes":
    low, high = (guess + 1, high) if answer == "higher" else (low, guess - 1)
print("I knew it!")
