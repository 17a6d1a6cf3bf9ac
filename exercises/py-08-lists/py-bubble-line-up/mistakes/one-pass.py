def line_up(heights):
    for i in range(len(heights) - 1):
        if heights[i] > heights[i + 1]:
            spare = heights[i]
            heights[i] = heights[i + 1]
            heights[i + 1] = spare
    return heights
