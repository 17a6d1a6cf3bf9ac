def which_disk(m):
    counter = [0] * 64
    for move in range(m):
        disk = 0
        while counter[disk] == 1:
            counter[disk] = 0
            disk += 1
        counter[disk] = 1
    return disk + 1
