"""Hypothesis strategies and naive computations that several test files share."""

import numpy as np
from hypothesis import strategies as st

seeds = st.integers(0, 2**32 - 1)
betas = st.sampled_from([0.05, 0.25, 0.5, 1.0]) | st.floats(0.05, 1)
points = st.sampled_from([0.0, 0.5, 1.0]) | st.floats(0, 1).map(lambda x: round(x, 6))
scales = st.sampled_from([0.1, 0.5, 1.0, 3.0, 20.0])


@st.composite
def tables(draw, *shape):
    """Probability tables, some with zeros. An axis given as None gets a random length."""
    shape = [size or draw(st.integers(2, 5)) for size in shape]
    rng = np.random.default_rng(draw(seeds))
    masses = rng.exponential(size=shape) ** draw(st.sampled_from([1, 4]))
    masses[rng.random(shape) < draw(st.sampled_from([0, 0.3]))] = 0
    masses.flat[rng.integers(masses.size)] += 0.1
    return masses / masses.sum()


@st.composite
def channels(draw, inputs=None, outputs=None):
    inputs, outputs = (size or draw(st.integers(2, 6)) for size in (inputs, outputs))
    return np.array([draw(tables(outputs)) for _ in range(inputs)])


def holder_function(beta, rng, L=1.0):
    """A random member of the class: a minimum of cusps, with a random sign."""
    centres, levels = rng.random(rng.integers(1, 12)), 0.2 * rng.random(12)
    sign = rng.choice([-1, 1])

    def f(x):
        cusps = levels[: len(centres)] + np.abs(np.asarray(x)[..., None] - centres) ** beta
        return sign * L * cusps.min(axis=-1)

    return f


def holder_constant(values, x, exponent):
    i, j = np.triu_indices(len(x), 1)
    return np.max(np.abs(values[i] - values[j]) / (x[j] - x[i]) ** exponent)


def weights_of(estimator, n):
    """The matrix of a linear estimator, with one row for each point of estimation."""
    return np.array([estimator(unit) for unit in np.eye(n)]).T


def agrees(simulated, value):
    return abs(simulated.mean - value) <= 4 * simulated.standard_error


def between(low, simulated, high):
    slack = 4 * simulated.standard_error
    return low - slack <= simulated.mean <= high + slack
