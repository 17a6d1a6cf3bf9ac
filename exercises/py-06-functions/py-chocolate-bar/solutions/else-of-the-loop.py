def makes_a_bar(pieces):
    for rows in range(2, pieces):
        left_over = pieces % rows
        if left_over == 0:
            return True
    else:
        return False
