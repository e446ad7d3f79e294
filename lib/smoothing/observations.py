"""The arguments of `smooth`, checked and brought to a standard scale."""

import warnings
from dataclasses import dataclass
from itertools import combinations
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lib import checks
from lib.checks import Floats
from lib.smoothing.columns import Axis, column, coordinates, measurements, refuse_long, unmasked
from lib.smoothing.differences import SMALLEST_SIGMA
from lib.smoothing.pooling import pool_rows
from lib.smoothing.sample import Sample

FEWEST_POINTS = 3
# A noise level this many times the range of y already passes every window.
LARGEST_SIGMA = 1e30
# Values are wild if they are this many times further from the median than any other, and rare.
WILD_RATIO = 20
WILD_SHARE = 0.1


@dataclass(frozen=True, eq=False)
class Observations:
    """The caller's rows. `position` is x on [0, 1], and `standard` is the `seen` y on [-1, 1]."""

    x: NDArray[Any]
    y: Floats
    sigma: Floats | None
    seen: NDArray[np.bool_]
    axis: Axis
    position: Floats
    centre: float
    scale: float
    standard: Floats

    @classmethod
    def read(cls, x: ArrayLike, y: ArrayLike, sigma: ArrayLike | None) -> Self:
        """Check the arguments of `smooth`."""
        given = {"x": x, "y": y}
        if sigma is not None and _is_column(sigma):
            given["sigma"] = sigma
        columns = _paired_columns(given)
        values = measurements("y", columns["y"])
        seen = ~np.isnan(values)
        if seen.sum() < FEWEST_POINTS:
            raise ValueError(f"y needs at least {FEWEST_POINTS} observed values, got {seen.sum()}")
        kind, places = coordinates("x", columns["x"])
        axis, position = Axis.through("x", kind, places, seen)

        centre = float(np.median(values[seen]))
        scale = float(np.abs(values[seen] - centre).max()) or 1.0
        standard = (values[seen] - centre) / scale
        levels = None if sigma is None else _given_sigma(columns.get("sigma", sigma), seen)
        return cls(places.copy(), values, levels, seen, axis, position, centre, scale, standard)

    def pooled(self) -> tuple[Sample, NDArray[np.intp]]:
        """Return the sample and each seen row's place in it. A given sigma sets the weights."""
        precision = None
        if self.sigma is not None:
            level = np.minimum(self.sigma[self.seen], LARGEST_SIGMA * self.scale) / self.scale
            precision = np.maximum(level, SMALLEST_SIGMA) ** -2
        return pool_rows(self.position[self.seen], self.standard, precision)

    def by_row(self, standard: Floats, place: NDArray[np.intp]) -> Floats:
        """Return a fit to the pooled sample in the units of y, with NaN at the rows not seen."""
        values = np.full_like(self.y, np.nan)
        values[self.seen] = self.centre + self.scale * standard[place]
        return values

    def warn_of_wild_values(self) -> None:
        """Name values that may be codes or slips of the finger, since a mean counts them too."""
        # Values equal to the median, such as dry days, say nothing of how far is far.
        sizes = np.sort(np.abs(self.standard[self.standard != 0]))[::-1]
        sizes = sizes[: int(WILD_SHARE * len(sizes)) + 1]
        wild = (sizes[:-1] > WILD_RATIO * sizes[1:]) & (sizes[1:] > SMALLEST_SIGMA)
        if wild.any():
            row, count = np.nanargmax(np.abs(self.y - self.centre)), wild.argmax() + 1
            warnings.warn(
                f"y[{row}] = {self.y[row]:g} lies far beyond the rest of y (rows like it: {count}) "
                "and may pull the whole curve; if it stands for a missing value, make it NaN",
                stacklevel=3,
            )


def _paired_columns(given: dict[str, ArrayLike]) -> dict[str, NDArray[Any]]:
    """Return the arguments as arrays, or refuse two whose rows do not correspond."""
    columns = {name: column(name, values) for name, values in given.items()}
    for pair in combinations(given, 2):
        first, second = (len(columns[name]) for name in pair)
        if first != second:
            raise ValueError(f"{' and '.join(pair)} differ in length: {first} and {second}")
        # Only the row labels matter: one-column tables may name their columns differently.
        checks.same_labels(
            **{name: getattr(given[name], "squeeze", lambda: None)() for name in pair}
        )
    return columns


def _given_sigma(sigma: ArrayLike, seen: NDArray[np.bool_]) -> Floats:
    """Return the caller's noise level for each row."""
    if not _is_column(sigma):
        return np.full(len(seen), checks.number("sigma", sigma, 0))
    levels = measurements("sigma", sigma)
    checks.nonnegative_array("sigma", levels[seen])
    return levels


def _is_column(sigma: ArrayLike) -> bool:
    refuse_long("sigma", sigma)
    return np.ndim(unmasked(sigma)) > 0
