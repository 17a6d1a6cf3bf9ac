def can_jump(column, row, new_column, new_row):
    # How far across is the new square? How far up or down?
    return False


print(can_jump(3, 3, 4, 5))
