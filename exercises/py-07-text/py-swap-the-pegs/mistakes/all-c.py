def swap_pegs(moves):
    return moves.replace("C", "B").replace("B", "C")
