def on_door(number):
    return str(number).count("{{digit}}")


def in_street(last):
    digits = ""
    while last > 0:
        digits += str(last)
        last -= 1
    return digits.count("{{digit}}")
