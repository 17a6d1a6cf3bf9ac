food = float(input())
drinks = float(input())
friends = int(input())
print("Each friend pays", round((food + drinks) / friends, 2))
