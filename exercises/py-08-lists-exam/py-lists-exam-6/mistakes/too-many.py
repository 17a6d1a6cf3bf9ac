def shelve(shelf, book):
    books = []
    for number in shelf:
        if number <= book:
            books.append(number)
    books.append(book)
    for number in shelf:
        if number > book:
            books.append(number)
    return books
