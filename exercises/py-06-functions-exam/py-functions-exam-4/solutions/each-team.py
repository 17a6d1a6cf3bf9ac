def is_close(home, away):
    if home > away + {{gap}}:
        return False
    elif away > home + {{gap}}:
        return False
    else:
        return True
