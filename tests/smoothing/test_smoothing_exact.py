"""Data without noise come back unchanged, and data with noise are not taken for them."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from lib import design, smooth, standard_signals
from lib.smoothing.exactness import noisiness
from lib.smoothing.sample import Sample

CURVES = {
    "bell": lambda x: np.exp(-(((x - 0.45) / 0.05) ** 2)),
    "spire": lambda x: np.exp(-60 * np.abs(x - 0.52)),
    "tent": lambda x: np.maximum(1 - 12 * np.abs(x - 0.5), 0),
    "clipped wave": lambda x: np.maximum(np.sin(14 * x), 0),
    "wave with a jump": lambda x: np.sin(7 * x) + (x > 0.55),
    "steep step": lambda x: np.tanh(40 * (x - 0.5)),
    "pole": lambda x: 1 / (x + 0.02),
    "stairs": lambda x: np.floor(4 * x),
    "saw": lambda x: 2.3 * x % 1,
}


@pytest.fixture
def rng():
    return np.random.default_rng(0)


def single(y):
    return Sample(np.linspace(0, 1, len(y)), y / np.abs(y).max(), np.ones(len(y)), np.zeros(len(y)))


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("n", [40, 200])
@pytest.mark.parametrize("name", CURVES)
def test_curves_come_back_unchanged_at_even_and_scattered_x(rng, name, n):
    for x in design(n), rng.random(n):
        fit = smooth(x, CURVES[name](x))
        assert_allclose(fit.fitted, CURVES[name](x), atol=1e-9)
        assert not fit.sigma.any()


@pytest.mark.parametrize("n", [48, 50, 64, 78, 100, 128, 200, 1001])
@pytest.mark.parametrize("name", ["Blocks", "Bumps", "HeaviSine", "Doppler", "Sine"])
def test_the_standard_signals_come_back_unchanged(name, n):
    f = standard_signals(n)[name]
    assert_allclose(smooth(design(n), f).fitted, f, atol=1e-9)


@pytest.mark.parametrize(
    "y",
    [np.arange(8) ** 2, np.arange(12) > 5, np.arange(12) == 4, np.arange(90) // 3 % 4],
    ids=["parabola", "step", "impulse", "short stairs"],
)
def test_short_pieces_come_back_unchanged(y):
    assert_allclose(smooth(np.arange(len(y)), y).fitted, y, atol=1e-9)


@pytest.mark.parametrize(
    "draw",
    [
        lambda rng, n: rng.standard_normal(n),
        lambda rng, n: rng.lognormal(0, 3, n),
        lambda rng, n: rng.poisson(2, n),
        lambda rng, n: rng.random(n) < 0.3,
        lambda rng, n: rng.standard_normal(n).cumsum(),
    ],
    ids=["normal", "lognormal", "counts", "0/1", "random walk"],
)
def test_noise_is_seldom_taken_for_a_curve(rng, draw):
    assert np.mean([noisiness(single(1.0 * draw(rng, 40))) != "noisy" for _ in range(300)]) < 0.02


def test_short_counts_are_seldom_returned_as_they_are(rng):
    assert np.mean([noisiness(single(y)) == "exact" for y in rng.poisson(2.0, (500, 10))]) < 0.01


@pytest.mark.filterwarnings("ignore:.*lies far beyond")
@pytest.mark.parametrize("name", CURVES)
def test_barely_resolved_curves_come_back_nearly_unchanged(name):
    f = CURVES[name](design(24))
    assert_allclose(smooth(design(24), f).fitted, f, atol=0.02 * np.ptp(f))


def test_a_few_counts_that_are_quiet_by_chance_are_still_smoothed():
    y = np.array([2.0, 1, 3, 3, 2, 1, 4, 3, 2])
    assert noisiness(single(y / 4)) == "quiet"
    assert np.ptp(smooth(np.arange(9), y).fitted) < 1


def test_a_short_table_of_exact_values_is_kept_when_each_is_repeated():
    y = np.repeat([0, 0, 1, 0, 0], 20)
    assert_allclose(smooth(np.arange(100) // 20, y).fitted, y, atol=1e-9)


def test_faint_noise_is_measured_and_a_glitch_in_it_is_not_followed(rng):
    x = design(100)
    y = rng.normal(np.exp(3 * x), 1e-5)
    assert 0.5e-5 < np.median(smooth(x, y).sigma) < 2e-5
    assert abs(smooth(x, y + 5 * (x == 0.4)).fitted[39] - y[39]) < 0.5


def test_an_exact_curve_that_turns_noisy_is_smoothed(rng):
    x = design(300)
    wave = 3 * np.sin(7 * x)
    assert (
        np.std((smooth(x, wave + (x > 0.6) * rng.standard_normal(300)).fitted - wave)[180:]) < 0.5
    )


def test_three_lone_events_are_noise():
    assert smooth(design(300), np.arange(300) % 100 == 50).fitted.max() < 0.1


def test_one_exception_to_a_threshold_is_an_outcome_and_no_spike():
    rows = np.arange(60)
    assert smooth(rows, (rows > 30) | (rows == 20)).fitted[20] < 0.5


def test_one_straight_stretch_excuses_no_zigzag():
    assert noisiness(single(np.array([1.0, 2, 3, 1, 4, 2]))) == "noisy"


def test_a_sine_at_twenty_points_comes_back_unchanged():
    f = standard_signals(20)["Sine"]
    assert_allclose(smooth(design(20), f).fitted, f, atol=1e-9)


@pytest.mark.parametrize("n", range(56, 100, 4))
def test_an_exact_staircase_with_some_one_point_steps_is_kept(n):
    f = standard_signals(n)["Blocks"]
    assert np.mean((smooth(design(n), f).fitted - f) ** 2) < 1
