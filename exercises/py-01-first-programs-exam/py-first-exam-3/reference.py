print({{base}} ** 2 + 2 * ({{big}} - {{small}}))
