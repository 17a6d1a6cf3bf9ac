def shelve(shelf, book):
    books = []
    for number in shelf:
        if number > book:
            books.append(book)
        books.append(number)
    if len(books) == len(shelf):
        books.append(book)
    return books[:{{room}}]
