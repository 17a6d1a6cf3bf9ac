import time

def which_disk(m):
    time.sleep(3600)
    return (m & -m).bit_length()
