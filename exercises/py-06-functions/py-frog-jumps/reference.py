def land(start, jumps):
    return start + jumps * {{size}}


print("Ready")
print(land({{start}}, {{jumps}}))
print(land(land(0, 1), 2))
