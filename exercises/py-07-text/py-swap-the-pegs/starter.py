def swap_pegs(moves):
    return moves


print(swap_pegs("AB AC BC"))
