def which_lift(me: int, lift_a: int, lift_b: int) -> str:
    return "A" if abs(me - lift_a) <= abs(me - lift_b) else "B"
