def clue(secret: str, guess: str) -> str:
    pairs = zip(secret, guess, strict=True)
    return "".join(
        "{{same}}" if a == b else "{{moved}}" if b in secret else "{{absent}}" for a, b in pairs
    )
