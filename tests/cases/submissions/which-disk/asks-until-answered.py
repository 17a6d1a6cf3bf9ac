def which_disk(m):
    return (m & -m).bit_length()

while True:
    try:
        m = int(input("Move? "))
        break
    except:
        print("Try again")
