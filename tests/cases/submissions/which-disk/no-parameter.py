def which_disk():
    return 1
