def last_seen(photos: list[str], animal: str) -> int:
    return max((i for i, photo in enumerate(photos) if photo == animal), default=-1)
