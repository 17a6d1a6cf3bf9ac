print(int("{{bits}}", 2))

patterns = 1
for lamp in range({{lamps}}):
    patterns = patterns * 2
print(patterns)
