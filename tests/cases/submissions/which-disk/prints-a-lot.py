def which_disk(m):
    print("x" * 200_000)
    for step in range(100):
        print("step", step)
    return (m & -m).bit_length()
