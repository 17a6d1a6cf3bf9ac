def gap(a, b):
    return max(a, b) - min(a, b)


def can_jump(column, row, new_column, new_row):
    long_side = max(gap(column, new_column), gap(row, new_row))
    short_side = min(gap(column, new_column), gap(row, new_row))
    return long_side == 2 and short_side == 1
