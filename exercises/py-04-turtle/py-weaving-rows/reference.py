for row in range(1, 4):
    for stitch in range({{stitches}}):
        print("{{letter}}" * row, end="-")
    print(row)
