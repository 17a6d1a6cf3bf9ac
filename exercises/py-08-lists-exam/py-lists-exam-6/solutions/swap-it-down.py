def shelve(shelf, book):
    shelf.append(book)
    i = len(shelf) - 1
    while i > 0 and shelf[i - 1] > shelf[i]:
        shelf[i - 1], shelf[i] = shelf[i], shelf[i - 1]
        i -= 1
    if len(shelf) > {{room}}:
        shelf.pop()
    return shelf
