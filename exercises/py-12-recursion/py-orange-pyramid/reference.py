def oranges(layers: int) -> int:
    if layers == 0:
        return 0
    bottom = layers * layers
    return bottom + oranges(layers - 1)
