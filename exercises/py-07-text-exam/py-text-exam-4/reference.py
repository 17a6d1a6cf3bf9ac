def player_name(first: str, family: str) -> str:
    return (first[:3] + family[-2:]).lower()
