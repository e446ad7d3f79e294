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
MOST_ZIGZAGS = 20
# So many impulses on a level line are part of the curve, and more are rare events.
MOST_IMPULSES = 2
# Faint noise shows only in the fourth differences, where it zigzags about 7 times in 10.
FAINT_NOISE_SHARE, FAINT_NOISE_MARGIN = 0.45, 2


def is_noiseless(sample: Sample) -> bool:
    """Say whether ties agree, the curvature is mostly steady, and no faint noise shows."""
    n = len(sample.x)
    if n < 3 or sample.scatter.max() > SMALLEST_SIGMA**2:
        return False
    bend = _signs(sample, 2)
    zigzag, steady = _triples(bend)
    if zigzag.sum() > MOST_ZIGZAGS or zigzag.sum() >= steady.sum() + _excused(
        sample.mean, bend == 0
    ):
        return False
    if n < 7:
        return True
    # Peaks and jumps zigzag here too, so only the places of steady curvature are asked.
    faint, asked = _triples(_signs(sample, 4) * steady)[0], _triples(steady.astype(float))[1]
    return bool(faint.sum() < FAINT_NOISE_SHARE * asked.sum() + FAINT_NOISE_MARGIN)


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
