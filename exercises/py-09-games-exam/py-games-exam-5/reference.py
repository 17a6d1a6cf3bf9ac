def clue(secret: str, guess: str) -> str:
    pairs = zip(secret, guess, strict=True)
    return "".join("+" if a == b else "?" if b in secret else "-" for a, b in pairs)
