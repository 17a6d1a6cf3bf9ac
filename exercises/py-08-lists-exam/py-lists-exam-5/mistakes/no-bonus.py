def best_team(table):
    best = 0
    for i in range(len(table)):
        if sum(table[i]) > sum(table[best]):
            best = i
    return best
