def player_name(first, family):
    name = ""
    for i in range({{front}}):
        name += first[i].lower()
    for i in range(len(family) - {{back}}, len(family)):
        name += family[i].lower()
    return name
