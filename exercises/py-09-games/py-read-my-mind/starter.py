print("Think of a number from 1 to 100.")
guess = 50
answer = input(f"Is it {guess}? ")
