while True:
    seat = int(input("Which seat? "))
    if seat >= 1 or seat <= 30:
        break
    else:
        print("There is no such seat.")
print("Enjoy the film in seat", seat)
