def oranges(layers):
    if layers == 0:
        return 0
    bottom = layers * layers
    return bottom + oranges(layers - 1)
