def bests(results):
    best = {}
    for name, score in results:
        if score > best.get(name, 0):
            best[name] = score
    return best
