def fewest_moves(n: int) -> int:
    moves = 0
    for _ in range(n):
        moves = 2 * moves + 1
    return moves
