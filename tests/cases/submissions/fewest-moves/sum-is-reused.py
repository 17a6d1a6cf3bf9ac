def fewest_moves(n):
    sizes = [2 ** disk for disk in range(n)]
    sum = sum(sizes)
    return sum
