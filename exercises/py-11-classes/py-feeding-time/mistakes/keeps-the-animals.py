def feed_all(animals):
    names = []
    for animal in animals:
        if animal.is_hungry():
            animal.feed()
            names.append(animal)
    return names
