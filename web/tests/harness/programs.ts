// Programs that several specs hand in.

export const RIGHT_PEG_OF = `def peg_of(n, k, m):
    moved = (m + 2 ** (k - 1)) // 2 ** k
    way = "ACB" if (n - k) % 2 == 0 else "ABC"
    return way[moved % 3]
`;

export const RIGHT_WHICH_DISK = "def which_disk(m):\n    return (m & -m).bit_length()\n";
