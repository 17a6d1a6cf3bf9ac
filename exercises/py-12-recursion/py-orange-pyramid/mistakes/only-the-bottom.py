def oranges(layers):
    if layers == 0:
        return 0
    bottom = layers * layers
    oranges(layers - 1)
    return bottom
