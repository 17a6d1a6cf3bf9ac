matches = int(input("How many matches? "))
for match in range(matches):
    points = 0
    ours = int(input("Our goals? "))
    theirs = int(input("Their goals? "))
    if ours > theirs:
        points += 3
    elif ours == theirs:
        points += 1
print("Points:", points)
