"""The fits that compete for the held-out points, from the sharpest to a constant."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np

from lib.smoothing.averaging import Average, average_windows
from lib.smoothing.noise import Noise
from lib.smoothing.sample import Sample
from lib.smoothing.splines import Splines

SPLINE_FREEDOMS = (1, 2, 3, 4, 6, 8, 12, 16, 24, 32)
# The degrees of freedom with which a fit's residuals are smoothed and added back.
RESIDUAL_FREEDOM = 8
# Places in the list of candidates: the three window averages, and where the splines begin.
TRUSTING, WARY, MENDED, WINDOWS = range(4)


class Candidate(NamedTuple):
    """A window average, then a spline fitted to what it leaves; either may be absent.

    `variance` names the field of `Noise` that the windows use. They give little weight to
    surprising points, and so lose part of the mean under skewed noise. The spline, with `freedom`
    degrees of freedom, puts it back.
    """

    name: str
    variance: Literal["trusting", "wary"] | None
    freedom: int | None


def candidates_for(n: int) -> list[Candidate]:
    """List the candidates for n distinct x.

    None is rougher than the first. Held-out points would reward it for following correlated noise.
    """
    freedoms = [freedom for freedom in SPLINE_FREEDOMS if freedom <= max(n**0.5, 4)]
    mending = min(RESIDUAL_FREEDOM, freedoms[-1])
    return [
        Candidate("trusting", "trusting", 1),
        Candidate("wary", "wary", None),
        Candidate("wary, mended", "wary", mending),
        *(Candidate(f"spline {freedom}", None, freedom) for freedom in reversed(freedoms)),
    ]


def fit_candidates(candidates: Sequence[Candidate], sample: Sample, noise: Noise) -> list[Average]:
    """Fit each candidate to the sample."""
    x, y, count, _ = sample
    names = sorted({each.variance for each in candidates if each.variance})
    variances = np.array([getattr(noise, name) for name in names])
    averages = average_windows(x, y, count / variances.reshape(-1, len(x)))
    windows = {name: Average(*rows) for name, *rows in zip(names, *averages, strict=True)}
    splines = Splines(x, count)

    def fit(candidate: Candidate) -> Average:
        if candidate.variance is None:
            return splines.fit(y, candidate.freedom or 1)
        average = windows[candidate.variance]
        if candidate.freedom is None:
            return average
        lost = splines.fit(y - average.value, candidate.freedom)
        leverage = np.maximum(average.leverage, lost.leverage)
        return Average(average.value + lost.value, average.half_width, leverage)

    return [fit(candidate) for candidate in candidates]
