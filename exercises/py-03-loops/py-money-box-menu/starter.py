coins = 0
# Ask for a choice, again and again, until Mateo types quit.
