"""The long lists tell a linear search from a binary one by its comparisons.

Python needs about 16 times the usual work to compare a float with a whole number above 2 ** 48
of about the same size. So looking for a distance that ends in .5 makes each look dear, while
slicing, copying or sorting the list stays cheap. A binary search may do those and still pass.
"""

import random

type Case = tuple[list[int], float]

LONG = 10_000
FAR = 300_000_000_000_000


def every_search(stars: list[int]) -> list[Case]:
    """Looks for each star, and in each gap. No two distances may be next-door numbers."""
    return [(stars, 1), *[(stars, star + step) for star in stars for step in (0, 1)]]


def smallest() -> list[Case]:
    cases = [case for size in (1, 2, 3, 0) for case in every_search([10, 20, 30][:size])]
    return [*cases, ([10, 20, 30], 20.5)]


def short_lists() -> list[Case]:
    lists = [sorted(random.sample(range(2, 100, 2), size)) for size in (0, 1, 2, 3, 6, 9)]
    return [case for stars in lists for case in every_search(stars)]


def long_lists() -> list[Case]:
    """A linear search from either end, or from both, has to go a long way in one of these."""
    start = FAR + random.randrange(1_000_000)
    stars = list(range(start, start + 7 * LONG, 7))
    misses = [stars[position] + 0.5 for position in (1, LONG // 2 - 3, -2)]
    return [(stars, distance) for distance in (stars[0], stars[-1], *misses)]


def probes() -> list[Case]:
    return [*every_search([10, 20, 30, 40, 50, 60]), of_size(LONG // 1000)]


def of_size(thousands: int) -> Case:
    """A new star near the end, which is the most work for either kind of search."""
    stars = list(range(FAR, FAR + 7000 * thousands, 7))
    return stars, stars[-2] + 0.5
