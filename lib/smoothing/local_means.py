"""Local means of squares, from which the noise level is read."""

import numpy as np

from lib.checks import Floats
from lib.smoothing.differences import SMALLEST_SIGMA

NARROWEST_REACH = 4
MOST_SPANS = 8
# The degrees of freedom that a local variance borrows from a wider neighbourhood.
BORROWED = 2.0
# A variance below this share of the total is lost in the rounding of running sums.
ROUNDING = 1e-12


def triangular_mean(values: Floats, reach: int) -> Floats:
    """Return local means, with weights that fall to 0 beyond `reach`."""
    return _triangular_sum(values, reach // 2) / _triangular_sum(np.ones_like(values), reach // 2)


def local_variance(squares: Floats, freedom: Floats) -> Floats:
    """Average squared residuals, over the span that best predicts each from the others."""
    least = ROUNDING * float(squares.sum()) + SMALLEST_SIGMA**2

    def pooled(total: Floats, degrees: Floats) -> Floats:
        return np.maximum(total / np.maximum(degrees, 1e-9), least)

    def deviance(variance: Floats) -> float:
        return float(np.sum(freedom * np.log(variance) + squares / variance))

    def blend(near: Floats, wide: Floats) -> Floats:
        """Turn two (squares, freedom) totals into a variance, leaning a little on the wider."""
        near, wide = np.maximum(near, 0), np.maximum(wide, 0)
        return pooled(near[0] + BORROWED * pooled(*wide), near[1] + BORROWED)

    own = np.array([squares, freedom])
    best = np.full_like(squares, pooled(squares.sum(), freedom.sum()))
    lowest = deviance(best)
    reach = len(squares) // 4
    # Long data take longer steps, so that the number of spans tried stays bounded.
    step = max(2, (reach / NARROWEST_REACH) ** (1 / MOST_SPANS))
    while reach >= NARROWEST_REACH:
        near = np.array([_triangular_sum(row, reach) for row in own])
        wide = np.array([_running_sum(row, 4 * reach) for row in own])
        if (score := deviance(blend(near - own, wide - own))) < lowest:
            lowest, best = score, blend(near, wide)
        reach = int(reach / step)
    return best


def _triangular_sum(values: Floats, reach: int) -> Floats:
    """Sum twice over `reach` places each way, so that the point itself has weight about 1."""
    return _running_sum(_running_sum(values, reach), reach) / (2 * reach + 1)


def _running_sum(values: Floats, reach: int) -> Floats:
    """Return the sum over the points at most `reach` places away."""
    reach = min(reach, len(values))
    totals: Floats = np.concatenate([np.zeros(reach + 1), values, np.zeros(reach)]).cumsum()
    return totals[2 * reach + 1 :] - totals[: len(values)]
