lilies = {{start}}
weeks = 0
while lilies < {{room}}:
    lilies = lilies * 2
    weeks += 1
    print(lilies)
print(weeks, "weeks")
