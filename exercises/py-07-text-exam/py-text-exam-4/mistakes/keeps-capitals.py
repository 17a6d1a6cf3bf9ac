def player_name(first, family):
    return first[:{{front}}] + family[-{{back}}:]
