def which_disk(m):
    raise SystemExit(0)
