def is_close(home, away):
    return home - away <= {{gap}}
