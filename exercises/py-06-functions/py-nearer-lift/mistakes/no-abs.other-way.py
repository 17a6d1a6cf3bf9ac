def which_lift(me, lift_a, lift_b):
    if lift_a - me <= lift_b - me:
        return "A"
    return "B"
