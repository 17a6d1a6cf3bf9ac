print("Think of a number from 1 to 31. Do not tell me!")
