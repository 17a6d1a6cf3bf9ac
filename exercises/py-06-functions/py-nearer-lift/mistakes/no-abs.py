def which_lift(me, lift_a, lift_b):
    if me - lift_a <= me - lift_b:
        return "A"
    return "B"
