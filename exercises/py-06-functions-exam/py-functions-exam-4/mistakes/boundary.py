def is_close(home, away):
    return abs(home - away) < {{gap}}
