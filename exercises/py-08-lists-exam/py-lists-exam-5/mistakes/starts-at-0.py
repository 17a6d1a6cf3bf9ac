def best_team(table):
    best = 0
    most = 0
    for i in range(len(table)):
        if sum(table[i]) > most:
            most = sum(table[i])
            best = i
    return best
