def can_jump(column: int, row: int, new_column: int, new_row: int) -> bool:
    return abs(new_column - column) * abs(new_row - row) == 2
