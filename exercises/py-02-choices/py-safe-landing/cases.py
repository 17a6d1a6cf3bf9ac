def allowed(hand: int, pile: int) -> bool:
    return 1 <= hand <= 64 and 1 <= pile <= 64 and hand != pile
