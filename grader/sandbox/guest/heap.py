"""Arranges the heap so that a job writes to few pages. Each is restored for the next job."""

import gc

# Larger than any gap that preparing the snapshot leaves, and than what a usual job allocates.
FRESH_BYTES = 3 << 20
MOST_PLUGS = 60_000
PLUG_SIZES = [*(1 << power for power in range(20, 8, -1)), *range(256, 0, -16)]

plugs: list[object] = [None] * MOST_PLUGS


def settle() -> None:
    """Leaves all free memory in one piece, and the collector no reason to visit the rest."""
    gc.collect()
    gc.freeze()
    fresh = bytes(FRESH_BYTES)
    slots = iter(range(MOST_PLUGS))
    # The allocator prefers gaps, wherever they are, to fresh memory. Fill them, largest first.
    for size in (*PLUG_SIZES, 0):
        for slot in slots:
            plug = bytes(size) if size else object()
            if id(plug) > id(fresh):
                del plug
                break
            plugs[slot] = plug
