def top_score(filename):
    return 0


def save_passes(filename, target):
    pass


print(read_rows("scores.csv"))
