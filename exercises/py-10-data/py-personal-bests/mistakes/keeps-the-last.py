def bests(results):
    best = {}
    for name, score in results:
        best[name] = score
    return best
