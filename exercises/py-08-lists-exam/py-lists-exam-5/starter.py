def best_team(table):
    return 0


print(best_team([[2, 3, 2], [4, 1, 0], [0, 1, 4]]))
