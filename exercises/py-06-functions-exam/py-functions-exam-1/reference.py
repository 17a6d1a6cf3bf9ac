def mix(a, b):
    return a * 2 - b


print(mix({{big}}, {{small}}))
print(min(abs(mix({{small}}, {{big}})), 10))
