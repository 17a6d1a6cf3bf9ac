def which_disk(m):
    return (m & -m).bit_length()

if __name__ == "__main__":
    while True:
        pass
