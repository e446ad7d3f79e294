"""Guess observations from the others, with every candidate."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lib.checks import Floats
from lib.smoothing.candidates import Candidate, fit_candidates
from lib.smoothing.noise import Noise
from lib.smoothing.sample import Sample

FOLDS = 5
# Beyond this many distinct x, one fold holds enough points to decide.
MOST_FOR_ALL_FOLDS = 30_000


class HeldOut(NamedTuple):
    """The places tested, and each candidate's (a row) guess and loss at each (a column).

    A loss is the sum of the squared errors over the observations at that x.
    """

    places: NDArray[np.intp]
    guesses: Floats
    losses: Floats


def hold_out(candidates: Sequence[Candidate], sample: Sample, noise: Noise) -> HeldOut:
    """Test every fifth x in turn.

    A lone observation is hidden, and guessed by joining the fitted values on either side. So a
    fit that chases one point misses that point's neighbours. Tied observations stay, and vouch
    for one another: without one of them, its residual would grow by 1 / (1 - its leverage).
    """
    n, tied = len(sample.x), sample.tied
    # Counted from the middle, so that negating x tests the same points.
    fold = (2 * np.arange(n) - (n - 1)) % FOLDS
    fold[[0, -1]] = np.where(tied[[0, -1]], fold[[0, -1]], -1)  # a lone end cannot be guessed

    def test(number: int) -> HeldOut:
        places, kept = np.flatnonzero(fold == number), (fold != number) | tied
        training, (x, mean, count, scatter) = sample.at(kept), sample.at(places)
        levels = Noise(noise.trusting[kept], noise.wary[kept], noise.zeros)
        fits = fit_candidates(candidates, training, levels)
        guesses = np.array([np.interp(x, training.x, fit.value) for fit in fits])
        leverage = np.array([np.interp(x, training.x, fit.leverage) for fit in fits])
        squares = scatter + count * (mean - guesses) ** 2
        return HeldOut(places, guesses, squares / (1 - tied[places] * leverage / count) ** 2)

    tests = map(test, range(FOLDS if n <= MOST_FOR_ALL_FOLDS else 1))
    return HeldOut(*(np.concatenate(field, axis=-1) for field in zip(*tests, strict=True)))
