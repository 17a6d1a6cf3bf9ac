def big_enough(weights):
    i = 0
    while i < len(weights):
        if weights[i] < 200:
            weights.pop(i)
        else:
            i += 1
    return weights
