"""Expectations under the standard normal law."""

import numpy as np

from lib.checks import Floats

REACH = 12.0


def normal_density(z: Floats) -> Floats:
    """Return phi(z), without the overhead that scipy.stats has on each small array."""
    return np.asarray(np.exp(-(z**2) / 2) / np.sqrt(2 * np.pi))


def normal_quadrature(steepness: float) -> tuple[Floats, Floats]:
    """Return nodes and weights for E g(steepness * Z), where g is smooth on the unit scale.

    The trapezoid rule converges geometrically for such integrands, to about 1e-14 at this step.
    """
    half_count = int(REACH * 4 * max(1.0, steepness))
    nodes = np.linspace(-REACH, REACH, 2 * half_count + 1, dtype=np.float64)
    weights = normal_density(nodes)
    return nodes, weights / weights.sum()
