def allowed(age: int, bike: str, coins: int) -> bool:
    return 0 <= age <= 110 and bike in ("yes", "no") and 0 <= coins <= 50
