import turtle

arms = int(input("How many arms? "))
pieces = int(input("How many pieces in each arm? "))
# Draw one piece first, then one arm, and then all the arms.
