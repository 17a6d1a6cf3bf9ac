def bests(results):
    best = {}
    for name, score in results:
        if name not in best:
            best[name] = 0
        if score > best[name]:
            best[name] = score
    return best
