import marshal, os

os.write(1000, marshal.dumps(("loaded", 1), 2))
for _ in range(1000):
    os.write(1001, marshal.dumps(1, 2))
