"""The smoother's error on simulated data. Each function returns one Markdown table."""

from collections.abc import Callable

import numpy as np
from scipy.signal import lfilter

from benchmarks import smoothing_peers as peers
from benchmarks.measuring import table
from lib import design, monte_carlo, smooth
from lib.checks import Floats
from lib.smoothing.trials import error_ratio, oracle_fits, standard_signals

REPLICATIONS = 30
# Heavy tails make these errors vary much more from one sample to the next.
ORDINARY_REPLICATIONS = 100


def _errors(method: peers.Smoother, x: Floats, f: Floats, samples: Floats) -> Floats:
    return np.array([np.mean((method(x, y, x) - f) ** 2) for y in samples])


def _compare(method: peers.Smoother, noise: Floats) -> tuple[Floats, Floats]:
    """Return the method's errors and the oracle's, by signal and replication."""
    n = noise.shape[-1]
    cases = [(f, f + draws) for f, draws in zip(standard_signals(n).values(), noise, strict=True)]
    errors = [_errors(method, design(n), f, samples) for f, samples in cases]
    oracle = [np.mean((oracle_fits(f, samples) - f) ** 2, axis=1) for f, samples in cases]
    return np.array(errors), np.array(oracle)


def five_signals(rng: np.random.Generator) -> str:
    noise = rng.standard_normal((5, REPLICATIONS, 2048))
    ours, oracle = _compare(peers.ours, noise)
    results = {
        "Oracle bandwidth": (oracle, oracle),
        "`lib.smooth`": (ours, oracle),
        "Stationary wavelets": _compare(peers.wavelets, noise),
        "GCV spline (2 replications)": _compare(peers.spline, noise[:, :2]),
    }
    rows = [
        [name, *(f"{error:.3f}" for error in pair[0].mean(axis=1)), f"{error_ratio(*pair):.3f}"]
        for name, pair in results.items()
    ]
    return table(["Method", *standard_signals(2048), "Ratio"], rows)


def noise_models(rng: np.random.Generator) -> str:
    shape = (5, REPLICATIONS, 2048)
    models = {
        "sigma(x) = 0.2 * 10^x": 0.2 * 10 ** design(2048) * rng.standard_normal(shape),
        "n = 256": rng.standard_normal((5, REPLICATIONS, 256)),
        "AR(0.5), variance 1": lfilter([0.75**0.5], [1, -0.5], rng.standard_normal(shape)),
        "AR(0.9), variance 1": lfilter([0.19**0.5], [1, -0.9], rng.standard_normal(shape)),
        "Student t3, variance 1": rng.standard_t(3, shape) / 3**0.5,
    }
    rows = [
        [name, *(f"{error_ratio(*_compare(m, noise)):.3f}" for m in (peers.ours, peers.wavelets))]
        for name, noise in models.items()
    ]
    return table(["Case", "`lib.smooth`", "Stationary wavelets"], rows)


def _uneven_oracle(x: Floats, f: Floats, samples: Floats) -> Floats:
    """Return the errors of the best Epanechnikov local linear fit, for any design."""

    def errors(bandwidth: float) -> Floats:
        offset = (x - x[:, None]) / bandwidth
        kernel = np.maximum(1 - offset**2, 0)
        s1, s2 = ((kernel * offset**power).sum(axis=1, keepdims=True) for power in (1, 2))
        # The ridge lets a point with no neighbour keep its own value.
        weights = kernel * (s2 + 1e-12 - offset * s1)
        squares: Floats = (samples @ weights.T / weights.sum(axis=1) - f) ** 2
        return np.asarray(squares.mean(axis=1))

    candidates = [errors(bandwidth) for bandwidth in np.geomspace(0.5 / len(x), 2, 40)]
    return candidates[int(np.sum(candidates, axis=1).argmin())]


def other_curves(rng: np.random.Generator) -> str:
    n = 500
    even, scattered = design(n), np.sort(rng.random(n))
    clustered = np.sort(rng.choice([0.1, 0.45, 0.9], n) + 0.04 * rng.standard_normal(n))
    tied = np.ceil(even * 25) / 25
    normal = rng.standard_normal((REPLICATIONS, n))

    def mixed(x: Floats) -> Floats:
        return np.asarray(8 * x**2 + 10 * np.exp(-(((x - 0.45) / 0.015) ** 2)) - 6 * (x > 0.88))

    wave, peak = 3 * np.sin(7 * even), mixed(even)
    rate = np.exp(wave / 3)
    line = 0.3 + 40 * np.exp(-(((even - 0.4) / 0.006) ** 2))
    wild = rng.random(normal.shape) < 0.02
    cases = {
        "Peak and jump, even x": (even, peak, normal),
        "Peak and jump, random x": (scattered, mixed(scattered), normal),
        "Peak and jump, three clusters of x": (clustered, mixed(clustered), normal),
        "Peak and jump, 25 tied levels of x": (tied, mixed(tied), normal),
        "Peak and jump, sigma = 0.05": (even, peak, 0.05 * normal),
        "Peak and jump, sigma = 5": (even, peak, 5 * normal),
        "Smooth wave": (even, wave, normal),
        "Smooth wave, n = 25": (even[::20], wave[::20], normal[:, ::20]),
        "Pure noise": (even, 0 * even, normal),
        "Poisson counts, mean near 1": (even, rate, rng.poisson(rate, normal.shape) - rate),
        "Poisson counts, mean near 0.05": (
            even,
            rate / 20,
            rng.poisson(rate / 20, normal.shape) - rate / 20,
        ),
        "Poisson counts, a narrow peak on mostly zeros": (
            even,
            line,
            rng.poisson(line, normal.shape) - line,
        ),
        "Wave, 2% outliers of sd 15": (even, wave, normal * np.where(wild, 15, 1)),
        "Wave, 2% outliers at +20": (even, wave, normal + 20 * wild),
        "Wave, sigma 20 times larger on a tenth of x": (
            even,
            wave,
            normal * np.where(np.abs(even - 0.5) < 0.05, 2, 0.1),
        ),
    }
    rows = [[name, _ratio(x, f, f + noise)] for name, (x, f, noise) in cases.items()]
    return table(["Case (n = 500 unless stated)", "`lib.smooth`"], rows)


def _ratio(x: Floats, f: Floats, samples: Floats) -> str:
    return f"{error_ratio(_errors(peers.ours, x, f, samples), _uneven_oracle(x, f, samples)):.2f}"


def ordinary_noise(rng: np.random.Generator) -> str:
    x, shape = design(300), (ORDINARY_REPLICATIONS, 300)
    wave, normal, uniform = 3 * np.sin(7 * x), rng.standard_normal(shape), rng.random(shape)
    wet = 0.03 + 0.4 * np.exp(-(((x - 0.6) / 0.12) ** 2))
    chance, level = 1 / (1 + np.exp(-12 * (x - 0.8))), np.exp(1 + np.sin(5 * x))
    cases = {
        "Skewed": (wave - 1.5, wave + normal - rng.exponential(10, shape) * (uniform < 0.15)),
        "Rain": (5 * wet, rng.exponential(5, shape) * (uniform < wet)),
        "0/1": (chance, (uniform < chance).astype(float)),
        "Lognormal": (level, level * np.exp(normal - 0.5)),
        "Burst": (wave, wave + normal * np.where((x > 0.4) & (x < 0.435), 10, 1)),
        "Zeros, then 4 + 2Z": (4.0 * (x > 0.88), (4 + 2 * normal) * (x > 0.88)),
    }
    rows = [[name, _ratio(x, f, samples)] for name, (f, samples) in cases.items()]
    return table(["Case (n = 300)", "`lib.smooth`"], rows)


def peaks_or_noise(rng: np.random.Generator) -> str:
    rows = []
    for n in (100, 128, 150, 200):
        f = standard_signals(n)["Bumps"]
        rows.append([f"Bumps, n = {n}", _ratio(design(n), f, rng.normal(f, 1, (REPLICATIONS, n)))])
    for rho in (0.15, 0.3):
        normal = lfilter([(1 - rho**2) ** 0.5], [1, -rho], rng.standard_normal((REPLICATIONS, 400)))
        ratio = _ratio(design(400), np.ones(400), np.exp(normal - 0.5))
        rows.append([f"A constant, lognormal AR({rho}) noise, n = 400", ratio])
    return table(["Case", "`lib.smooth`"], rows)


def unseen(rng: np.random.Generator) -> str:
    x, shape = np.sort(rng.beta(1.5, 2, 600)), (20, 600)
    curves = {
        "Cusp": 1 + 8 * np.sqrt(np.abs(x - 0.4)),
        "Sawtooth": 1 + 6 * (4 * x % 1),
        "Chirp": 4 + 3 * np.sin(40 * x**2),
        "Three peaks": 1 + (8 / (1 + ((x[:, None] - [0.2, 0.45, 0.5]) / 0.01) ** 2)).sum(axis=1),
        "Decay": 1 + 9 * np.exp(-8 * x),
    }
    laws: dict[str, Callable[[Floats], Floats]] = {
        "Laplace": lambda f: rng.laplace(f, 0.7, shape),
        "Poisson": lambda f: rng.poisson(f, shape).astype(float),
        "Gamma": lambda f: rng.gamma(2, f / 2, shape),
        "70% zeros": lambda f: rng.exponential(f / 0.3, shape) * (rng.random(shape) < 0.3),
    }
    rows = [[name, *(_ratio(x, f, law(f)) for law in laws.values())] for name, f in curves.items()]
    return table(["Mean (n = 600, random x)", *laws], rows)


def noiseless(rng: np.random.Generator) -> str:
    curves: dict[str, Callable[[Floats], Floats]] = {
        "Wave": lambda x: np.sin(20 * x),
        "Wave, clipped at 0": lambda x: np.maximum(np.sin(20 * x), 0),
        "Narrow bell": lambda x: np.exp(-(((x - 0.45) / 0.04) ** 2)),
        "Cusp": lambda x: np.sqrt(np.abs(x - 0.41)),
        "Sawtooth": lambda x: 3.3 * x % 1,
        "Square wave": lambda x: np.floor(8 * x) % 2,
    }
    sizes = 16, 24, 32, 48, 64, 128, 256

    def lost(x: Floats, f: Floats) -> float:
        return float(np.mean((smooth(x, f).fitted - f) ** 2) / f.var())

    losses = {
        k: [lost(design(n), standard_signals(n)[k]) for n in sizes] for k in standard_signals(16)
    }
    for name, curve in curves.items():
        losses[name] = [lost(design(n), curve(design(n))) for n in sizes]
        losses[f"{name}, random x"] = [
            float(np.mean([lost(x, curve(x)) for x in rng.random((REPLICATIONS, n))]))
            for n in sizes
        ]
    rows = [[name, *(f"{loss:.2f}" for loss in row)] for name, row in losses.items()]
    return table(["Share of the variance lost", *(f"n = {n}" for n in sizes)], rows)


def outlier(rng: np.random.Generator) -> str:
    x, rows = design(300), []
    for name, place in {"First": 0, "Middle": 150, "Last": 299}.items():
        samples = rng.standard_normal((REPLICATIONS, 300))
        samples[:, place] = 20
        fitted = np.array([smooth(x, y).fitted[place] for y in samples])
        rows.append([name, f"{monte_carlo(fitted):.2f}", f"{fitted.max():.2f}"])
    return table(["Row that holds 20, among 300 standard normals", "Fit there", "Greatest"], rows)
