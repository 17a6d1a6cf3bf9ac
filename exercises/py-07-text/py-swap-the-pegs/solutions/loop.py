def swap_pegs(moves):
    swapped = ""
    for peg in moves:
        if peg == "B":
            swapped += "C"
        elif peg == "C":
            swapped += "B"
        else:
            swapped += peg
    return swapped
