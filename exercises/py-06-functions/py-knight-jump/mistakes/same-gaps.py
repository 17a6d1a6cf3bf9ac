def can_jump(column, row, new_column, new_row):
    across = abs(new_column - column)
    up = abs(new_row - row)
    return (across == 1 or across == 2) and (up == 1 or up == 2)
