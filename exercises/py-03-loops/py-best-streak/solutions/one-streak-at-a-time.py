best = 0
word = ""
while word != "stop":
    hits = 0
    word = input("hit, miss or stop: ")
    while word == "hit":
        hits = hits + 1
        word = input("And then? ")
    best = max(best, hits)
print(best, "in a row")
print("Well played!")
