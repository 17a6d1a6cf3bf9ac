def bounces(height):
    if height < {{low}}:
        return 1
    return 1 + bounces(height // 2)
