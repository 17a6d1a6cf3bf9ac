def is_close(home, away):
    return False
