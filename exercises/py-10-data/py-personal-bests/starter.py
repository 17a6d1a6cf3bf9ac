def bests(results):
    best = {}
    for name, score in results:
        if score > best[name]:
            best[name] = score
    return best


print(bests([("Ife", 5), ("Yuki", 8), ("Ife", 9), ("Ife", 7)]))
