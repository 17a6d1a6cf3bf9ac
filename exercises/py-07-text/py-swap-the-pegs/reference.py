def swap_pegs(moves: str) -> str:
    return moves.translate(str.maketrans("BC", "CB"))
