def swap_pegs(moves):
    swapped = ""
    for peg in moves:
        if peg == "C":
            swapped += "B"
        if peg == "B":
            swapped += "C"
        else:
            swapped += peg
    return swapped
