def oranges(layers):
    total = layers**2
    if layers > 1:
        total += oranges(layers - 1)
    return total
