def shelve(shelf: list[int], book: int) -> list[int]:
    return sorted([*shelf, book])[: int("{{room}}")]
