def fall(height, count):
    if height >= {{low}}:
        return fall(height // 2, count + 1)
    return count


def bounces(height):
    return fall(height, 0)
