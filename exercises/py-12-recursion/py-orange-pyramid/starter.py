def oranges(layers):
    bottom = layers * layers
    bottom + oranges(layers - 1)


print(oranges(3))
