def player_name(first, family):
    name = first[:3] + family[-2:]
    return name.lower()
