people = int(input())
off = int(input())
on = int(input())
print(people - off + on)
