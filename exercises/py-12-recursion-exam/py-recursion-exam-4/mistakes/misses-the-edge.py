def bounces(height):
    if height <= {{low}}:
        return 0
    return 1 + bounces(height // 2)
