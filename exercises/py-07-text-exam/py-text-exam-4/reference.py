def player_name(first: str, family: str) -> str:
    return (first[: int("{{front}}")] + family[-int("{{back}}") :]).lower()
