def bounces(height):
    if height < 10:
        return 1
    return 1 + bounces(height // 2)
