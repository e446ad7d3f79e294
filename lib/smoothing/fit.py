"""The smoother: one call from raw columns to a fitted curve."""

import numpy as np
from numpy.typing import ArrayLike

from lib.checks import Floats
from lib.smoothing.averaging import Average, average_windows
from lib.smoothing.blending import blend
from lib.smoothing.curve import Curve
from lib.smoothing.differences import SMALLEST_SIGMA
from lib.smoothing.exactness import noisiness
from lib.smoothing.noise import estimate_noise, residual_variance
from lib.smoothing.observations import Observations
from lib.smoothing.result import SmoothFit
from lib.smoothing.sample import Sample


def smooth(x: ArrayLike, y: ArrayLike, *, sigma: ArrayLike | None = None) -> SmoothFit:
    """Estimate the mean of y given x, with a bandwidth that follows the local smoothness.

    Constants, lines and parabolas are fitted on windows of 2, 4, 8, ... neighbouring points.
    As in Lepski's method, a fit is trusted only if it agrees with the fits on smaller windows
    inside it, and the trusted fits are averaged. Held-out points then decide between that
    curve and smoother ones: see :prf:ref:`alg-smooth`. The constants are tuned by simulation,
    and no theorem bounds the risk.

    Parameters
    ----------
    x : array_like
        Numbers, dates or durations, in any order and with any spacing or ties; none missing.
        At most 5,000,000 of them.
    y : array_like
        One real number for each x: measurements, counts or 0/1 outcomes. A missing one (NaN,
        None, ``pandas.NA`` or masked) is left out of the fit and filled in by
        `SmoothFit.predict`. At least 3 must be present, at 2 or more distinct x. Rows that were
        copied, as by a join, count once; rows that are equal by chance all count.
    sigma : float or array_like, optional
        The standard deviation of the noise, or one for each row. The noise is then taken to be
        independent and free of outliers, and the windows alone give the fit. By default the
        noise may be uneven, skewed, heavy-tailed or mildly correlated; in noise, a real peak
        one point wide may then be taken for an outlier.

    Returns
    -------
    SmoothFit
        With ``fitted``, ``bandwidth``, ``sigma``, ``predict`` and ``plot``.

    Raises
    ------
    ValueError
        For text, infinities, a missing x, unequal lengths, pandas objects whose indexes differ,
        and too few or too many points.

    Warns
    -----
    UserWarning
        If a few y lie far beyond all the others, as a code such as -999 does.

    Examples
    --------
    >>> fit = smooth([3, 0, 5, 1, 4, 2, 7, 6], [7, 1, None, 3, 9, 5, 15, 13])
    >>> fit.fitted.round(6).tolist()
    [7.0, 1.0, 11.0, 3.0, 9.0, 5.0, 15.0, 13.0]
    >>> round(float(fit.predict(2.5)), 6)
    6.0
    """
    data = Observations.read(x, y, sigma)
    sample, place = data.pooled()
    if data.sigma is not None:
        fit, noise = average_windows(sample.x, sample.mean, sample.weight), data.sigma
    elif (kind := noisiness(sample)) == "exact":
        fit = average_windows(sample.x, sample.mean, sample.weight / SMALLEST_SIGMA**2)
        noise = np.zeros_like(data.y)
    else:
        fit, level = _with_unknown_noise(sample, data.standard, trusted=kind == "quiet")
        noise = data.scale * np.interp(data.position, sample.x, level)
        data.warn_of_wild_values()

    gaps = np.diff(sample.x, prepend=-np.inf, append=np.inf)
    half_width = np.maximum(fit.half_width, np.minimum(gaps[:-1], gaps[1:]) / 2)
    bandwidth = np.interp(data.position, sample.x, half_width) * data.axis.span
    curve = Curve(sample.x, data.centre + data.scale * fit.value, half_width)

    fitted = data.by_row(fit.value, place)
    if not data.seen.all():
        fitted[~data.seen] = curve(data.position[~data.seen])
    names = _name(x, "x"), _name(y, "y")
    return SmoothFit(fitted, bandwidth, noise, data.axis, curve, data.x, data.y, names)


def _with_unknown_noise(sample: Sample, rows: Floats, trusted: bool) -> tuple[Average, Floats]:
    """Return the fit and the noise level at each x. `rows` holds the y before pooling."""
    fit = blend(sample, estimate_noise(sample), trusted)
    # A mean lies within the range of the data: no rain is negative, and no chance above 1.
    fit = fit._replace(value=np.clip(fit.value, rows.min(), rows.max()))
    return fit, np.sqrt(residual_variance(sample, fit))


def _name(values: ArrayLike, default: str) -> str:
    """Return the name of a pandas column."""
    name = getattr(values, "name", None)
    return name if isinstance(name, str) else default
