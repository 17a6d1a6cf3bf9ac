def best_team(table):
    return 0


print(best_team([[3, 1], [2, 6], [4, 0]]))
