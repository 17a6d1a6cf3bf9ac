def which_lift(me, lift_a, lift_b):
    gap_a = abs(me - lift_a)
    gap_b = abs(me - lift_b)
    if gap_a <= gap_b:
        return "A"
    else:
        return "B"
