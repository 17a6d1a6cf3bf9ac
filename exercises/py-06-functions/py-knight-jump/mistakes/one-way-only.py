def can_jump(column, row, new_column, new_row):
    across = new_column - column
    up = new_row - row
    return (across == 1 and up == 2) or (across == 2 and up == 1)
