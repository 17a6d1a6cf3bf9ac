# Ask the three questions.

# Work out the price.

# Print the change, or how many coins are missing.
