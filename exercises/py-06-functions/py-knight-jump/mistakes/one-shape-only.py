def can_jump(column, row, new_column, new_row):
    return abs(new_column - column) == 1 and abs(new_row - row) == 2
