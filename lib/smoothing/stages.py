"""Two stages of the smoother, opened for study."""

from dataclasses import dataclass

from numpy.typing import ArrayLike

from lib import checks
from lib.checks import Floats
from lib.smoothing.averaging import average_windows
from lib.smoothing.blending import weigh
from lib.smoothing.candidates import candidates_for, fit_candidates
from lib.smoothing.held_out import FOLDS, hold_out
from lib.smoothing.noise import estimate_noise
from lib.smoothing.observations import Observations


def window_average(x: ArrayLike, y: ArrayLike, *, sigma: ArrayLike, degree: int = 2) -> Floats:
    """Average the polynomial fits on windows that pass their tests (:prf:ref:`alg-windows`).

    Parameters
    ----------
    x, y, sigma : array_like
        As in `smooth`, but the noise level must be given.
    degree : int
        The highest degree fitted: 0 for constants, 1 for lines, 2 for parabolas. With 2, this is
        the fit of ``smooth(x, y, sigma=sigma)``.

    Returns
    -------
    ndarray
        The fit at each row, and NaN where y is missing.

    Examples
    --------
    >>> window_average([1, 2, 3, 4], [0, 0, 9, 9], sigma=0.1, degree=0).round(6).tolist()
    [0.0, 0.0, 9.0, 9.0]
    """
    degree = checks.whole("degree", degree, 0, 2)
    if sigma is None:
        raise ValueError("sigma must be given; smooth(x, y) estimates it")
    data = Observations.read(x, y, sigma)
    sample, place = data.pooled()
    return data.by_row(average_windows(sample.x, sample.mean, sample.weight, degree).value, place)


@dataclass(frozen=True, eq=False)
class Contest:
    """The result of `smoother_contest`. Each dictionary is by candidate, from the sharpest.

    Attributes
    ----------
    fits : dict of ndarray
        The candidate's fit at each row, and NaN where y is missing.
    errors : dict of float
        Its mean squared error on the held-out rows.
    weights : dict of float
        Its share in the blend.
    """

    fits: dict[str, Floats]
    errors: dict[str, float]
    weights: dict[str, float]


def smoother_contest(x: ArrayLike, y: ArrayLike) -> Contest:
    """Show the candidates that `smooth` blends, and how each fared (:prf:ref:`alg-smooth`).

    The contest is always held, even on data so free of noise that `smooth` would skip it.
    `smooth` also keeps the blend within the range of y.

    Parameters
    ----------
    x, y : array_like
        As in `smooth`, with at least 5 distinct x.

    Returns
    -------
    Contest
        The candidates' ``fits``, held-out ``errors`` and ``weights``.

    Examples
    --------
    >>> import numpy as np
    >>> x = np.arange(100)
    >>> y = np.random.default_rng(0).standard_normal(100) + 30 * (x == 50)
    >>> round(smoother_contest(x, y).weights["trusting"], 2)
    0.0
    """
    data = Observations.read(x, y, None)
    sample, place = data.pooled()
    if len(sample.x) < FOLDS:
        raise ValueError(f"x must take at least {FOLDS} distinct values, got {len(sample.x)}")
    candidates, noise = candidates_for(len(sample.x)), estimate_noise(sample)
    names = [candidate.name for candidate in candidates]
    fits = [data.by_row(fit.value, place) for fit in fit_candidates(candidates, sample, noise)]
    held_out = hold_out(candidates, sample, noise)
    rows = sample.weight[held_out.places].sum()
    errors = held_out.losses.sum(axis=1) / rows * data.scale * data.scale
    return Contest(
        dict(zip(names, fits, strict=True)),
        dict(zip(names, errors.tolist(), strict=True)),
        dict(zip(names, weigh(held_out, sample, noise).tolist(), strict=True)),
    )
