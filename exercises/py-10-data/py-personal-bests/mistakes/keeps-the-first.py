def bests(results):
    best = {}
    for name, score in results:
        if name not in best:
            best[name] = score
    return best
