matches = int(input("How many matches? "))
points = 0
for match in range(matches):
    ours = int(input("Our goals? "))
    theirs = int(input("Their goals? "))
    if ours > theirs:
        points += 3
    elif ours == theirs:
        points += 1
print("Points:", points)
