"""Tell rows that were copied, as by a join, from rows that are equal by chance.

Counts, rounded values and 0/1 outcomes often give equal rows, and every one of those must count.
But chance also makes near misses, and copying does not.
"""

import numpy as np
from numpy.typing import NDArray

from lib.checks import Floats

Counts = NDArray[np.intp]

# Equal rows are copies if they are this many times commoner than chance would make them.
COPY_RATIO = 4
# A factor comes from copying if it divides too many of the x by this many standard deviations.
FACTOR_MARGIN = 4
# So few distinct rows, each repeated, are more likely exact values than a copied table.
MOST_IN_A_LOOKUP = 12


def times_copied(place: Counts, y: Floats) -> Counts:
    """Return how many times each row appears through copying. `place` numbers the distinct x."""
    count = np.bincount(place)
    if count.max() == 1:
        return np.ones_like(place)
    rows, row, repeats = np.unique(place + 1j * y, return_inverse=True, return_counts=True)
    at, value = rows.real.astype(np.intp), rows.imag  # sorted by place, then by y
    if len(rows) == len(count) <= MOST_IN_A_LOOKUP and count.min() > 1:
        return np.ones_like(place)
    whole_table = np.gcd.reduce(repeats)
    own = repeats // whole_table
    if np.sum(own > 1) > COPY_RATIO * (_near_misses(at, value, own) + 1):
        return repeats[row]

    # Coarse y: remove only a factor common to all the rows at an x, which moves no mean.
    distinct = np.bincount(at)
    factor: Counts = np.gcd.reduceat(own, distinct.cumsum() - distinct)
    ties_differ = np.mean(distinct[count > 1] > 1)
    neighbours_differ = np.mean(~np.isclose(np.diff(np.bincount(place, y) / count), 0, atol=1e-12))
    if COPY_RATIO * ties_differ >= neighbours_differ:
        factor = _beyond_chance(factor, count // whole_table, distinct)
    copies: Counts = whole_table * factor[place]
    return copies


def _near_misses(at: Counts, value: Floats, repeats: Counts) -> int:
    """Count the rows whose y recurs at the next x, and those one least step apart at one x."""
    recurs = np.isin(at + 1 + 1j * value, at + 1j * value)
    step = np.diff(np.unique(value)).min(initial=np.inf)
    adjacent = (np.diff(at) == 0) & (np.diff(value) < 1.5 * step)
    return int(repeats[recurs].sum() + adjacent.sum())


def _beyond_chance(factor: Counts, count: Counts, distinct: Counts) -> Counts:
    """Return the part of each x's factor that is commoner in the table than chance would make it.

    If g divides the number of rows at an x, and they take k values, then chance makes it divide
    all k counts about once in g ** (k - 1) times.
    """
    found, mixed = np.ones_like(factor), distinct > 1

    def surplus(g: int) -> float:
        chance = float(g) ** (1 - distinct[mixed & (count // found % g == 0)])
        hits = np.sum(mixed & (factor // found % g == 0))
        return float((hits - chance.sum() - 1) / np.sqrt(chance @ (1 - chance) + 1e-9))

    for g in sorted(np.unique(factor[mixed & (factor > 1)]), key=surplus, reverse=True):
        if surplus(g) > FACTOR_MARGIN:
            found[factor // found % g == 0] *= g
    return found
