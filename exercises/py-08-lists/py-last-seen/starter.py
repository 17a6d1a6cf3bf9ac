def last_seen(photos, animal):
    return -1


print(last_seen(["fox", "owl", "fox", "deer"], "fox"))
