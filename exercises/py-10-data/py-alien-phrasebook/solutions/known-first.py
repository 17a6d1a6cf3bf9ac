def translate(message, book):
    words = []
    for word in message.split():
        if word in book:
            words.append(book[word])
        else:
            words.append(word)
    return " ".join(words)
