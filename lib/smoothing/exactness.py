"""Tell data that lie exactly on a curve from data with noise.

Noise zigzags: over half of the time, three of its second differences in a row alternate in sign,
and they almost never agree. A curve that is smooth in pieces does the opposite, however steep.
Only signs are used, so tall peaks and jumps count no more than the stretches between them.
"""

import numpy as np
from numpy.typing import NDArray

from lib.checks import Floats
from lib.smoothing.differences import SMALLEST_SIGMA, differences
from lib.smoothing.sample import Sample

# More zigzags may be a stretch of noise. If they are peaks, held-out points will confirm them.
MOST_ZIGZAGS = 15
# So many impulses on a level line are part of the curve, and more are rare events.
MOST_IMPULSES = 2
# Faint noise shows only in the fourth differences, where it zigzags about 7 times in 10.
FAINT_NOISE_SHARE = 0.45


def is_noiseless(sample: Sample) -> bool:
    """Say whether ties agree, the curvature is mostly steady, and no faint noise shows."""
    n = len(sample.x)
    if n < 3 or sample.scatter.max() > SMALLEST_SIGMA**2:
        return False
    bend = _signs(sample, 2)
    zigzags, steady = _triples(bend)
    if zigzags > MOST_ZIGZAGS or zigzags >= steady + _excused(sample.mean, bend == 0):
        return False
    if n < 7:
        return True
    # A jump between straight stretches zigzags here too, and is left out.
    faint, _ = _triples(_signs(sample, 4) * np.abs(bend[1:-1]))
    return faint < FAINT_NOISE_SHARE * (n - 6) + 2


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


def _triples(signs: Floats) -> tuple[int, int]:
    """Count the runs of three signs that alternate, and those that agree."""
    pairs = signs[1:] * signs[:-1]
    both = pairs[1:] + pairs[:-1]
    return int(np.sum(both == -2)), int(np.sum(both == 2))
