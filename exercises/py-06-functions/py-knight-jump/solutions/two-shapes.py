def can_jump(column, row, new_column, new_row):
    across = abs(new_column - column)
    up = abs(new_row - row)
    if (across == 1 and up == 2) or (across == 2 and up == 1):
        return True
    return False
