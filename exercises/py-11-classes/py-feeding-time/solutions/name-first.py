def feed_all(animals):
    names = []
    for animal in animals:
        if animal.is_hungry():
            names.append(animal.name)
            animal.feed()
    return names
