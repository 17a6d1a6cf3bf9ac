def swap_pegs(moves):
    return moves.replace("B", "X").replace("C", "B").replace("X", "C")
