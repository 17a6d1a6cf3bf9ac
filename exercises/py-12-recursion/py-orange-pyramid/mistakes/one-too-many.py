def oranges(layers):
    if layers == 0:
        return 1
    bottom = layers * layers
    return bottom + oranges(layers - 1)
