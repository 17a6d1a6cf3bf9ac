print(8 * {{first}} + 7 * {{other}})
