"""The smoother's error on copied rows and on real ties. Each function returns one table."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from benchmarks import smoothing_peers as peers
from benchmarks.measuring import table
from lib import design
from lib.checks import Floats
from lib.smoothing.trials import error_ratio

REPLICATIONS = 30
# Each turns a mean between 0 and 1 into observations with that mean.
LAWS: dict[str, Callable[[np.random.Generator, Floats], Floats]] = {
    "Normal": lambda rng, f: rng.normal(f, 0.15),
    "Counts": lambda rng, f: rng.poisson(6 * f) / 6,
    "0/1": lambda rng, f: (rng.random(len(f)) < f).astype(float),
}


def copied_rows(rng: np.random.Generator) -> str:
    once = np.arange(300)
    patterns: dict[str, Callable[[], NDArray[np.int64]]] = {
        "Every row twice": lambda: np.full(300, 2),
        "Rows 100 to 159 twice": lambda: np.where((once >= 100) & (once < 160), 2, 1),
        "The first half ten times": lambda: np.where(once < 150, 10, 1),
        "Every third five rows ten times": lambda: np.where(once // 5 % 3 == 0, 10, 1),
        "Each row 1 to 5 times": lambda: rng.integers(1, 6, 300),
        "A random fifth ten times": lambda: np.where(rng.random(300) < 0.2, 10, 1),
    }

    def growth(copies: Callable[[], NDArray[np.int64]], x: Floats, law: str) -> str:
        f, errors = 0.5 + 0.4 * np.sin(7 * x), []
        for _ in range(REPLICATIONS):
            y, tables = LAWS[law](rng, f), (once.repeat(copies()), once)
            errors.append([np.mean((peers.ours(x[rows], y[rows], x) - f) ** 2) for rows in tables])
        return f"{error_ratio(*np.transpose(errors)):.2f}"

    designs = {"": design(300), ", tied x": np.repeat(design(60), 5)}
    columns = {law + kind: (x, law) for kind, x in designs.items() for law in LAWS}
    rows = [[k, *(growth(copies, *c) for c in columns.values())] for k, copies in patterns.items()]
    return table(["Error over that without copies", *columns], rows)


def real_ties(rng: np.random.Generator) -> str:
    shapes: dict[str, Callable[[int], Floats]] = {
        "Wave": lambda n: 0.5 + 0.4 * np.sin(7 * design(n)),
        "Jump": lambda n: 0.2 + 0.5 * (design(n) > 0.55),
        "Peak at one x": lambda n: 0.3 + 0.35 * (np.arange(n) == n // 3),
        "Unrelated means": lambda n: rng.uniform(0.15, 0.85, n),
    }

    def gain(shape: str, levels: int, law: str) -> str:
        errors = []
        for place in rng.integers(0, levels, (REPLICATIONS, 60 * levels)):
            x, f = place.astype(float), shapes[shape](levels)[place]
            y = LAWS[law](rng, f)
            fits = peers.ours(x, y, x), (np.bincount(place, y) / np.bincount(place))[place]
            errors.append([np.mean((fit - f) ** 2) for fit in fits])
        return f"{error_ratio(*np.transpose(errors)):.2f}"

    rows = [
        [f"{shape}, {levels} values of x", *(gain(shape, levels, law) for law in LAWS)]
        for levels in (8, 40)
        for shape in shapes
    ]
    return table(["Error over that of the mean at each x", *LAWS], rows)
