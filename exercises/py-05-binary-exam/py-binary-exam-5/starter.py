# Ask for the bits one by one. Then print the number.
