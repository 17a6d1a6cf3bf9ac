"""Arranges the heap so that a job writes to few pages. Each must be reset for the next job."""

import gc

# Larger than any gap that preparing the snapshot leaves, and than what a usual job allocates.
FRESH_BYTES = 3 << 20
MAX_FILLERS = 60_000
FILLER_SIZES = [*(1 << power for power in range(20, 8, -1)), *range(256, 0, -16)]

fillers: list[object] = [None] * MAX_FILLERS


def compact() -> None:
    """Puts all free memory in one piece, and keeps the garbage collector off the rest."""
    gc.collect()
    gc.freeze()
    fresh = bytes(FRESH_BYTES)
    slots = iter(range(MAX_FILLERS))
    # The allocator prefers gaps, wherever they are, to fresh memory. Fill them, largest first.
    for size in (*FILLER_SIZES, 0):
        for slot in slots:
            filler = bytes(size) if size else object()
            if id(filler) > id(fresh):
                del filler
                break
            fillers[slot] = filler
