def player_name(first, family):
    return (first[:3] + family[-2]).lower()
