def swap_pegs(moves):
    swapped = ""
    for peg in moves:
        if peg == "B":
            swapped += "C"
        if peg == "C":
            swapped += "B"
        else:
            swapped += peg
    return swapped
