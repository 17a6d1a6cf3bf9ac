def which_lift(me, lift_a, lift_b):
    # How far away is each lift?
    return "?"


print(which_lift(5, 1, 7))
