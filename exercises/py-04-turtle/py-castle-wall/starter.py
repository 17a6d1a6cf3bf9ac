import turtle

towers = int(input("How many towers? "))
# Draw one tower first. Then make it repeat.
