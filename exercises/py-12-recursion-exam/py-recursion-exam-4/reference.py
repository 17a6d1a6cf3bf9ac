def bounces(height: int) -> int:
    if height < 10:
        return 0
    return 1 + bounces(height // 2)
