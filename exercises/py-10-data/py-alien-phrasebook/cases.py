def allowed(message: str, book: dict[str, str]) -> bool:
    return all(word.isalpha() for word in [*message.split(" "), *book, *book.values()])
