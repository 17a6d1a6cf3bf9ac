def player_name(first, family):
    size = len(family)
    return f"{first[0]}{first[1]}{first[2]}{family[size - 2]}{family[size - 1]}".lower()
