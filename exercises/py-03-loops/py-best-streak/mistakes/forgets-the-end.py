streak = 0
best = 0
while True:
    throw = input("Throw? ")
    if throw == "stop":
        break
    if throw == "hit":
        streak += 1
    else:
        if streak > best:
            best = streak
        streak = 0
print("Best streak:", best)
