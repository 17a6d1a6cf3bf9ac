import random

guess = int(input("Your guess? "))
