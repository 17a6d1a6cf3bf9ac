def shelve(shelf, book):
    for i in range(len(shelf)):
        if shelf[i] > book:
            books = shelf[:i] + [book] + shelf[i:]
            return books[:{{room}}]
