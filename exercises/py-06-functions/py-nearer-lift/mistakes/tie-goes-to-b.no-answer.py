def which_lift(me, lift_a, lift_b):
    if abs(me - lift_a) < abs(me - lift_b):
        return "A"
    elif abs(me - lift_a) > abs(me - lift_b):
        return "B"
