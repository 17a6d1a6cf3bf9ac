def player_name(first, family):
    return (first[0:2] + family[-2:]).lower()
