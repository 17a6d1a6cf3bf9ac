def bests(results):
    best = {}
    for name, score in sorted(results):
        best[name] = score
    return best
