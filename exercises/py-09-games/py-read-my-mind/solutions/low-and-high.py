print("Think of a number from 1 to 100.")
low = 1
high = 100
answer = ""
while answer != "yes":
    guess = (low + high) // 2
    answer = input(f"Is it {guess}? ")
    if answer == "higher":
        low = guess + 1
    elif answer == "lower":
        high = guess - 1
print("I knew it!")
