def which_disk(m):
return 1
