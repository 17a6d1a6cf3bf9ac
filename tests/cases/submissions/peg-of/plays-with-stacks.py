def peg_of(n, k, m):
    pegs = {"A": list(range(n, 0, -1)), "B": [], "C": []}
    pairs = ["AC", "AB", "BC"] if n % 2 else ["AB", "AC", "BC"]
    done = 0
    while done < m:
        a, b = pairs[done % 3]
        if not pegs[a] or (pegs[b] and pegs[b][-1] < pegs[a][-1]):
            a, b = b, a
        pegs[b].append(pegs[a].pop())
        done += 1
    return next(peg for peg in pegs if k in pegs[peg])
