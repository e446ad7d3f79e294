"""Two opinions on the variance of the noise: a trusting one and a wary one.

Everything here expects x in [0, 1] and y in [-1, 1]. The constants are tuned by simulation.
"""

from typing import NamedTuple

import numpy as np
from scipy.ndimage import median_filter
from scipy.special import ndtri

from lib.checks import Floats
from lib.smoothing.averaging import Average, average_windows
from lib.smoothing.differences import SMALLEST_SIGMA, differences, surprise
from lib.smoothing.local_means import local_variance, triangular_mean
from lib.smoothing.sample import Sample

# The running median of the first guess spans this many times sqrt(n) points.
FIRST_SPAN = 5
REFITS = 2
# A fit of leverage h leaves about (1 - h) ** 2 degrees of freedom in a residual. The tests use a
# smaller power, and so a lower variance where the curve is barely resolved: there it costs more
# to take curve for noise than noise for curve.
TESTING_POWER = 1.2
# A fit absorbs part of the correlation, so its residuals understate the factor needed.
CORRELATION_POWER = 1.4
# Surprises are averaged over this many points each way.
SURPRISE_REACH = 20
# What a squared surprise has beyond this many times the usual ones is that point's own variance, so
# that it cannot fail a window alone.
ORDINARY_SURPRISE = 8
# Data are full of zeros if this share of the neighbouring pairs are both zero.
MANY_ZEROS = 0.15
# The typical difference is then nil, so the first guess is at least this share of the surprises.
FLOOR_AMONG_ZEROS = 0.25
# Wet days come in spells, and so hide one another's surprise. Among zeros the wary variance grows
# by this many times itself, and is at least this share of the squared distance to the local mean.
SPELL_ALLOWANCE, HEIGHT_SHARE = 2, 0.2


class Noise(NamedTuple):
    """The variance of one observation at each x.

    `trusting` is the typical size of the noise, so that whatever stands far above it is curve.
    `wary` is at least the mean squared surprise nearby, so that what no neighbour foresaw is noise.
    `zeros` runs from 0 to 1, and says how much the data are like rainfall.
    """

    trusting: Floats
    wary: Floats
    zeros: float


def estimate_noise(sample: Sample) -> Noise:
    """Return both variances."""
    zeros, squares = _many_zeros(sample), surprise(sample) ** 2
    nearby = triangular_mean(squares, SURPRISE_REACH)
    trusting = _typical_variance(sample, FLOOR_AMONG_ZEROS * zeros * nearby)
    own = squares - ORDINARY_SURPRISE * (nearby + trusting)
    surprises = np.maximum(nearby, own) * (1 + SPELL_ALLOWANCE * zeros)
    level = triangular_mean(sample.mean, SURPRISE_REACH)
    heights = HEIGHT_SHARE * zeros * (sample.mean - level) ** 2
    return Noise(trusting, np.max([trusting, surprises, heights], axis=0), zeros)


def _typical_variance(sample: Sample, least: Floats) -> Floats:
    """Guess the noise from differences, then correct the guess from the residuals of fits."""
    x, mean, count, _ = sample
    reach = int(FIRST_SPAN * np.sqrt(len(x)) / 2)
    order = 4 if len(x) >= 10 else min(2, len(x) - 1)
    sizes = _centred((differences(sample, order) / ndtri(0.75)) ** 2, order)
    variance = np.maximum(_running_median(sizes, reach), least + SMALLEST_SIGMA**2)
    for _ in range(REFITS):
        fit = average_windows(x, mean, count / variance)
        variance = residual_variance(sample, fit, TESTING_POWER)
        residual = (mean - fit.value) * np.sqrt(count / variance)
        variance *= correlation_factor(residual) ** CORRELATION_POWER
    return variance


def residual_variance(sample: Sample, fit: Average, power: float = 2) -> Floats:
    """Return the local variance of the observations about a fit, allowing for its leverage."""
    squares = sample.scatter + sample.weight * (sample.mean - fit.value) ** 2
    return local_variance(squares, sample.weight - 1 + np.maximum(1 - fit.leverage, 0) ** power)


def correlation_factor(residual: Floats) -> float:
    """Return the factor by which AR(1) correlation raises the variance of a long average.

    The correlation is first lowered by two standard errors, so independent noise gives 1.
    """
    energy = float(residual @ residual)
    if energy == 0:
        return 1.0
    rho = max(float(residual[1:] @ residual[:-1]) / energy - 2 / len(residual) ** 0.5, 0.0)
    return float((1 + rho) / (1 - rho))


def _many_zeros(sample: Sample) -> float:
    """Say how common runs of zeros are, on a scale that ends at 1.

    The least and the greatest value count as zero, and so does one that most points share.
    """
    y, middle = sample.mean, np.median(sample.mean)
    zeros = [y.min(), y.max(), *([middle] if np.mean(y == middle) > 0.5 else [])]
    zero = np.isin(y, zeros) & ~sample.tied
    return min(float(np.mean(zero[1:] & zero[:-1] & (y[1:] == y[:-1]))) / MANY_ZEROS, 1)


def _centred(values: Floats, order: int) -> Floats:
    """Give each point the value of the run of order + 1 points, or the two runs, centred on it."""
    padded = np.pad(values, (order + 1) // 2, "reflect")
    return (padded[1:] + padded[:-1]) / 2 if order % 2 else padded


def _running_median(values: Floats, reach: int) -> Floats:
    """Return medians of 2 * reach + 1 neighbours; near an end, of the first or last so many."""
    if 2 * reach + 1 >= len(values):
        return np.full_like(values, np.median(values))
    medians: Floats = median_filter(values, 2 * reach + 1)
    return np.pad(medians[reach:-reach], reach, "edge")
