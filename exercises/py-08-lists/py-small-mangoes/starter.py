def big_enough(weights):
    for weight in weights:
        if weight < 200:
            weights.remove(weight)
    return weights


print(big_enough([250, 120, 90, 300]))
