# Write the class Hero here.
