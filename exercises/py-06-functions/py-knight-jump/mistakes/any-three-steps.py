def can_jump(column, row, new_column, new_row):
    return abs(new_column - column) + abs(new_row - row) == 3
