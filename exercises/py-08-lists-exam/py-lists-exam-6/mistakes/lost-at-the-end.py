def shelve(shelf, book):
    for i in range(len(shelf)):
        if shelf[i] > book:
            return shelf[:i] + [book] + shelf[i:]
    return shelf
