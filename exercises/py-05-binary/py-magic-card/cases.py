def allowed(place: object) -> bool:
    return str(place) in ("1", "2", "4", "8", "16")
