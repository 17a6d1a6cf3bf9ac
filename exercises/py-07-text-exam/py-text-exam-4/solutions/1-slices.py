def player_name(first, family):
    name = first[: {{front}}] + family[-{{back}} :]
    return name.lower()
