low, high = int("{{low}}"), int("{{high}}")
first, last = int("{{first}}"), int("{{last}}")
for degrees in range(50):
    if (low <= degrees <= high) != (first <= degrees <= last):
        print(degrees)
