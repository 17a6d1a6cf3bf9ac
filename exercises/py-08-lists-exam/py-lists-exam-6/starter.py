def shelve(shelf, book):
    return shelf


print(shelve([10, 20, 40], 30))
