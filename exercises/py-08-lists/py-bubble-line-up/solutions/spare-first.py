def line_up(heights):
    for turn in range(len(heights) - 1):
        for i in range(len(heights) - 1):
            spare = heights[i]
            if heights[i] > heights[i + 1]:
                heights[i] = heights[i + 1]
                heights[i + 1] = spare
    return heights
