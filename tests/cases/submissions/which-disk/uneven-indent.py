def which_disk(m):
    if m:
        m += 1
      return 1
