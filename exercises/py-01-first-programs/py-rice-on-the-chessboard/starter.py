# Ask for the square.

# Work out the grains, and print them.

# Work out the kilograms, and print them.
