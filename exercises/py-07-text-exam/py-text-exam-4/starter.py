def player_name(first, family):
    return ""


print(player_name("Valentina", "Fernandez"))
