"""The long lists tell a linear search from a binary one by its comparisons.

Python needs about 16 times the usual work to compare a float with a whole number above 2 ** 48
of about the same size. So looking for a distance that ends in .5 makes each look dear, while
slicing, copying or sorting the list stays cheap. A binary search may do those and still pass.
Some stars are fractions too, so that a linear search cannot skip the dear cases as hopeless.
"""

import random
from collections.abc import Sequence

type Case = tuple[Sequence[float], float]

LONG = 10_000
FAR = 300_000_000_000_000


def every_search(stars: Sequence[float]) -> list[Case]:
    """Looks for each star, and in each gap. No two distances may be next-door numbers."""
    return [(stars, 1), *[(stars, star + step) for star in stars for step in (0, 1)]]


def smallest() -> list[Case]:
    cases = [case for size in (1, 2, 3, 0) for case in every_search([10, 20, 30][:size])]
    return [*cases, ([10, 20, 30], 20.5), ([10, 20.5, 30], 20.5)]


def short_lists() -> list[Case]:
    lists = [sorted(random.sample(range(2, 100, 2), size)) for size in (0, 1, 2, 3, 6, 9)]
    cases = [case for stars in lists for case in every_search(stars)]
    return [*cases, *every_search([2.5, 7, 9.5, 14.5])]


def long_lists() -> list[Case]:
    """A linear search from either end, or from both, has to go a long way in one of these."""
    start = FAR + random.randrange(1_000_000)
    stars = [*range(start, start + 7 * (LONG - 1), 7), start + 7 * LONG + 0.5]
    misses = [stars[position] + 0.5 for position in (1, LONG // 2 - 3, -2)]
    return [(stars, distance) for distance in (stars[0], stars[-1], *misses)]


def probes() -> list[Case]:
    stars, near_the_end = of_size(LONG // 1000)
    return [*every_search([10, 20, 30, 40, 50, 60]), (stars, near_the_end), (stars, stars[1] + 0.5)]


def of_size(thousands: int) -> Case:
    """A new star near the end, which is the most work for either kind of search."""
    stars = list(range(FAR, FAR + 7000 * thousands, 7))
    return stars, stars[-2] + 0.5
