def shelve(shelf, book):
    books = []
    for number in shelf:
        if number > book:
            books.append(book)
        books.append(number)
    return books[:{{room}}]
