streak = 0
best = 0
while True:
    throw = input("Throw? ")
    if throw == "stop":
        break
    if throw == "hit":
        streak += 1
    else:
        streak = 0
    if streak > best:
        best = streak
print("Best streak:", best)
