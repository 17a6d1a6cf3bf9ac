finished = 0
best = 1000
with open("snails.csv") as file:
    for line in file:
        last = line.strip().split(",")[-1]
        if last.isdigit():
            finished += 1
            if int(last) < best:
                best = int(last)
print(f"{finished} got to the end, and the winner took {best} minutes.")
print("Well done, snails!")
