water = {{water}}
bucket = {{bucket}}
while water >= bucket:
    water -= bucket
    bucket += {{more}}
print(water)
