"""Recognise data with little or no noise, which held-out points would judge badly.

Noise zigzags: about half of the time, three of its second differences in a row alternate in sign,
and they seldom agree. A curve that is smooth in pieces does the opposite, however steep.
Only signs are used, so tall peaks and jumps count no more than the stretches between them.
"""

from typing import Literal

import numpy as np
from numpy.typing import NDArray

from lib.checks import Floats
from lib.smoothing.differences import SMALLEST_SIGMA, differences
from lib.smoothing.sample import Sample

# More zigzags may be a stretch of noise. If they are peaks, held-out points will confirm them.
MOST_ZIGZAGS = 20
# So many impulses on a level line are part of the curve, and more are rare events.
MOST_IMPULSES = 2
# Faint noise shows only in the fourth differences, where it zigzags about 6 times in 10. Data are
# quiet below the first share, and exact below the second with so many points to spare.
QUIET_SHARE, EXACT_SHARE, SPARE_POINTS = 0.4, 0.25, 7


def noisiness(sample: Sample) -> Literal["noisy", "quiet", "exact"]:
    """Say how little noise the data show. A few noisy points may be quiet by chance."""
    if sample.scatter.max() > SMALLEST_SIGMA**2:
        return "noisy"
    if sample.tied.all():
        return "exact"
    if len(sample.x) < 3:
        return "noisy"
    bend = _signs(sample, 2)
    zigzag, steady = _triples(bend)
    zigzags = zigzag.sum()
    if zigzags > MOST_ZIGZAGS or zigzags >= steady.sum() + _excused(sample.mean, bend == 0):
        return "noisy"
    if len(sample.x) < 7:
        return "quiet"

    # Peaks and the jumps between straight stretches zigzag here too, so they are left out.
    curved = np.abs(bend[1:-1]) * ~zigzag
    faint, asked = _triples(_signs(sample, 4) * curved)[0].sum(), _triples(curved)[1].sum()
    if faint < EXACT_SHARE * (asked + np.sum(bend == 0) - SPARE_POINTS):
        return "exact"
    return "quiet" if faint < QUIET_SHARE * asked + 1 else "noisy"


def _excused(y: Floats, straight: NDArray[np.bool_]) -> float:
    """Return how far straight stretches count against zigzags.

    Counts lie straight by chance, at a few values. So a staircase is excused one zigzag for each
    of its levels, but 0/1 outcomes that rest at both values are excused none.
    """
    levels = len(np.unique(y[1:-1][straight]))
    allowed = 0 if levels == 2 == len(np.unique(y)) else max(levels, MOST_IMPULSES)
    return float(min(straight.sum() / 3, allowed + 0.5))


def _signs(sample: Sample, order: int) -> Floats:
    """Return the signs of the differences, with 0 for those lost in rounding."""
    values = differences(sample, order)
    signs: Floats = np.sign(values) * (np.abs(values) > SMALLEST_SIGMA)
    return signs


def _triples(signs: Floats) -> tuple[NDArray[np.bool_], NDArray[np.bool_]]:
    """Mark the runs of three signs that alternate, and those that agree."""
    pairs = signs[1:] * signs[:-1]
    both = pairs[1:] + pairs[:-1]
    return both == -2, both == 2
