def which_lift(me, lift_a, lift_b):
    gap = 0
    while True:
        if lift_a == me + gap or lift_a == me - gap:
            return "A"
        if lift_b == me + gap or lift_b == me - gap:
            return "B"
        gap += 1
