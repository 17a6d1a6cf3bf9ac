import random

score = 0
move = input("roll or stop? ")
