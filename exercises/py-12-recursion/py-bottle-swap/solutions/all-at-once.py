def free_drinks(bottles, swap):
    drinks = bottles // swap
    if drinks > 0:
        drinks += free_drinks(bottles % swap + drinks, swap)
    return drinks
