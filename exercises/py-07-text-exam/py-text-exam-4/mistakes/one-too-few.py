def player_name(first, family):
    return (first[0 : {{front}} - 1] + family[-{{back}}:]).lower()
