"""Pool the rows at each x, and say how many observations they are worth."""

import numpy as np

from lib.checks import Floats
from lib.smoothing.copies import Counts, times_copied
from lib.smoothing.differences import differences
from lib.smoothing.sample import Sample

# With fewer x than this, the curve's own bends would be taken for copies.
FEWEST_TO_DISCOUNT = 20
# Copies roughen the means everywhere, unlike a peak or a jump. Without their largest tenth, the
# squared second differences must still average this many variances; noise alone gives 0.62.
LEAST_ROUGHNESS = 1.1
# They raise the variance of the means by between these multiples of the dispersion of the counts,
# and by at most the last factor. Anything else is taken for a rough curve.
LEAST_MULTIPLE, MOST_MULTIPLE, MOST_INFLATION = 0.25, 10, 16


def pool_rows(x: Floats, y: Floats, precision: Floats | None) -> tuple[Sample, Counts]:
    """Return the sample, with copied rows counted once, and the place in it of each row."""
    distinct, first, place = np.unique(x, return_index=True, return_inverse=True)
    copies = times_copied(place, y)
    weight = (1 if precision is None else precision) / copies

    def total(values: Floats) -> Floats:
        return np.bincount(place, values).astype(np.float64)

    # Measured from one of the values, so that equal values have a scatter of exactly zero.
    count = total(weight)
    mean = y[first] + total(weight * (y - y[first][place])) / count
    sample = Sample(distinct, mean, count, total(weight * (y - mean[place]) ** 2))
    if precision is None and _rough_throughout(sample):
        _, row, repeats = np.unique(place + 1j * y, return_inverse=True, return_counts=True)
        sample = _discounted(sample, np.average(repeats[row] * weight, weights=weight))
    return sample, place


def _rough_throughout(sample: Sample) -> bool:
    """Say whether the means vary from each x to the next by more than their ties explain."""
    if len(sample.x) < FEWEST_TO_DISCOUNT or not sample.scatter.any():
        return False
    squares = np.sort(differences(sample, 2) ** 2)[: -len(sample.x) // 10]
    return bool(squares.mean() >= LEAST_ROUGHNESS * _variance_within(sample))


def _variance_within(sample: Sample) -> float:
    return float(sample.scatter.sum() / np.sum(sample.weight - 1))


def _discounted(sample: Sample, equals: float) -> Sample:
    """Lower the counts if copies seem to be scattered among real ties, where none can be named.

    Such copies make both the counts and the means vary more from one x to the next, and to a like
    degree. A typical row has `equals` rows equal to it, itself included, which limits the effect.
    """
    x, mean, count, scatter = sample
    inflation = np.mean(differences(sample, 4) ** 2) / _variance_within(sample)
    dispersion = np.mean(np.diff(count) ** 2) / 2 / count.mean()
    most = min(1 + MOST_MULTIPLE * dispersion, 2 * equals - 1, MOST_INFLATION)
    if not max(1, LEAST_MULTIPLE * dispersion) < inflation < most:
        return sample
    # What ties are worth when they are so correlated as to give this inflation.
    correlation = min((inflation - 1) / (count.mean() - 1), 1)
    worth = count / (1 + correlation * (count - 1))
    return Sample(x, mean, worth, scatter * (worth - 1) / np.maximum(count - 1, 1))
