def shelve(shelf, book):
    shelf.append(book)
    return shelf
