print(2 * ({{stop}} - {{first}}) + 1)
