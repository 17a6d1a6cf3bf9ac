def top_three(scores):
    return scores


print(top_three([4, 9, 1, 7]))
