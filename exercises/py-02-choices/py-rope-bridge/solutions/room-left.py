room = 150 - int(input("Llama: "))
room = room - int(input("Bags: "))
sign = "You can cross."
if room < 0:
    sign = "Stop! Do not cross."
print(sign)
