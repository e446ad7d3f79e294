"""The data sorted by x, with the observations at one x pooled."""

from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from lib.checks import Floats


class Sample(NamedTuple):
    """Distinct increasing `x`, and at each the mean, total weight and scatter of its y values.

    The scatter is the weighted sum of squares about the mean. With unit weights, the total
    weight is the number of observations.
    """

    x: Floats
    mean: Floats
    weight: Floats
    scatter: Floats

    @property
    def tied(self) -> NDArray[np.bool_]:
        """Where unit weights add up to more than one observation."""
        return self.weight > 1.5

    def at(self, places: NDArray[np.bool_] | NDArray[np.intp]) -> Self:
        """Return the part of the sample at these places."""
        return type(self)(*(field[places] for field in self))
