def translate(message, book):
    words = []
    for word in message.split(" "):
        if book.get(word, "") == "":
            words.append(word)
        else:
            words.append(book.get(word, ""))
    return " ".join(words)
