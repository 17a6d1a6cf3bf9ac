city = "{{city}}"
end = city[-2:]
print(city[{{cut}}])
print(city.find("{{letter}}"))
print(f"{city[0].upper()}-{end}")
