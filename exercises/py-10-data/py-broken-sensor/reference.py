total = 0
good = 0
bad = 0
for text in ["{{a}}", "bzzt", "{{b}}", "", "{{c}}"]:
    try:
        total += int(text)
        good += 1
    except ValueError:
        bad += 1
print(total, good, bad)
