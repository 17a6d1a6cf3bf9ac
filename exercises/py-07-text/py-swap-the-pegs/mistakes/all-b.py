def swap_pegs(moves):
    return moves.replace("B", "C").replace("C", "B")
