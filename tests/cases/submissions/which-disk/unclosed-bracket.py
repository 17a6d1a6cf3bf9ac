def which_disk(m):
    return max(1, m

print(1)
