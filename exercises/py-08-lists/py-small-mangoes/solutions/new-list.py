def big_enough(weights):
    kept = []
    for weight in weights:
        if weight >= 200:
            kept.append(weight)
    return kept
