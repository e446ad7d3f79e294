"""What `smooth` recovers: the curve, the noise level and the values between the data."""

from importlib.resources import files

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy.interpolate import make_smoothing_spline
from scipy.signal import lfilter

from lib.regression.model import design
from lib.smoothing import smooth
from lib.smoothing.trials import error_ratio, local_linear, oracle_fits, standard_signals

X = design(1000)
WAVE = 3 * np.sin(7 * X)


@pytest.fixture
def rng():
    return np.random.default_rng(0)


def ratio_to_oracle(curves, noise):
    errors, oracle = [], []
    for f in curves:
        errors.append([np.mean((smooth(design(len(f)), y).fitted - f) ** 2) for y in f + noise])
        oracle.append(np.mean((oracle_fits(f, f + noise) - f) ** 2, axis=1))
    return error_ratio(np.array(errors), np.array(oracle)).mean


@pytest.mark.parametrize(
    ("n", "sigma", "replications", "target"),
    [(2048, 1, 3, 0.28), (2048, 0.2 * 10 ** design(2048), 2, 0.20), (256, 1, 20, 0.60)],
)
def test_error_on_the_five_signals(rng, n, sigma, replications, target):
    noise = sigma * rng.standard_normal((replications, n))
    assert ratio_to_oracle(standard_signals(n).values(), noise) <= target


def test_correlated_noise_is_not_taken_for_signal(rng):
    noise = lfilter([0.75**0.5], [1, -0.5], rng.standard_normal((2, 2048)))
    assert ratio_to_oracle(standard_signals(2048).values(), noise) <= 0.5


@pytest.mark.parametrize(
    "draw",
    [
        lambda rng, shape: rng.standard_normal(shape),
        lambda rng, shape: rng.standard_t(3, shape),
        lambda rng, shape: rng.exponential(size=shape) - 1,
        lambda rng, shape: rng.standard_normal(shape) + 20 * (rng.random(shape) < 0.02),
        lambda rng, shape: np.round(WAVE + 0.3 * rng.standard_normal(shape)) - WAVE,
    ],
    ids=["normal", "t3", "skewed", "outliers", "rounding"],
)
def test_little_is_lost_on_a_smooth_curve(rng, draw):
    assert ratio_to_oracle([WAVE], draw(rng, (6, 1000))) < 1.5


@pytest.mark.parametrize(("n", "sigma"), [(30, 1e-4), (200, 1e-6)])
def test_precise_data_are_not_made_worse(rng, n, sigma):
    f = np.exp(3 * design(n)) / 10
    assert np.mean((smooth(design(n), rng.normal(f, sigma)).fitted - f) ** 2) < 1.5 * sigma**2


def test_rare_counts_keep_their_mean(rng):
    counts = rng.poisson(0.03, 4000)
    fit = smooth(np.arange(4000), counts)
    assert fit.fitted.mean() == pytest.approx(counts.mean(), rel=0.1)
    assert np.sqrt(np.mean((fit.fitted - 0.03) ** 2)) < 0.015


@pytest.mark.parametrize("n", [256, 300])
def test_narrow_peaks_are_kept(rng, n):
    f = standard_signals(n)["Bumps"]
    for y in f + rng.standard_normal((10, n)):
        assert np.abs(smooth(design(n), y).fitted - f)[f > 20].max() < 5


def test_peaks_with_faint_shoulders_are_usually_kept(rng):
    f = standard_signals(200)["Bumps"]
    misses = [np.abs(smooth(design(200), y).fitted - f).max() for y in rng.normal(f, 1, (10, 200))]
    assert np.median(misses) < 5


@pytest.mark.parametrize(("name", "n"), [("Blocks", 64), ("Doppler", 48)])
def test_a_barely_resolved_curve_loses_little_of_its_variance(rng, name, n):
    f = standard_signals(n)[name]
    errors = [(smooth(design(n), y).fitted - f) ** 2 for y in rng.normal(f, 1, (12, n))]
    assert np.mean(errors) < 0.05 * f.var()


def test_precise_data_at_scattered_x_are_not_blurred(rng):
    errors = []
    for x in rng.random((20, 30)):
        f = 150 * np.sin(20 * x**2)
        errors.append(np.mean((smooth(x, rng.normal(f)).fitted - f) ** 2))
    assert np.median(errors) < 1.5


def test_one_wet_season_between_two_dry_ones_is_not_followed_day_by_day(rng):
    f = 5.0 * (np.abs(design(300) - 0.5) < 0.06)
    assert ratio_to_oracle([f], f * (rng.exponential(size=(20, 300)) - 1)) < 1.5


def test_peaks_survive_while_outliers_are_ignored(rng):
    peak = 40 * np.exp(-np.abs(np.arange(1000) - 500) / 2)
    outliers = np.zeros(1000)
    outliers[25::50] = np.tile([15, -15], 10)
    fitted = smooth(X, peak + outliers + rng.standard_normal(1000)).fitted
    assert fitted[500] > 36
    assert np.abs(fitted[25::50]).max() < 3


def test_one_huge_outlier_is_named_and_not_spread_over_the_curve(rng):
    y = WAVE + rng.standard_normal(1000)
    y[300] = 1e6
    with pytest.warns(UserWarning, match=r"y\[300\] = 1e\+06 lies far beyond"):
        fitted = smooth(X, y).fitted
    assert np.median(np.abs(fitted - WAVE)) < 0.01 * y.mean()


def test_a_single_outlier_is_ignored_unless_sigma_is_given(rng):
    y = WAVE + rng.standard_normal(1000) + 30 * (X == 0.5)
    assert abs(smooth(X, y).fitted[499] - WAVE[499]) < 1
    assert smooth(X, y, sigma=1).fitted[499] - WAVE[499] > 25


def test_sigma_follows_the_noise_level(rng):
    sigma = 0.2 * 10**X
    error = np.log(smooth(X, WAVE + sigma * rng.standard_normal(1000)).sigma / sigma)
    assert abs(error.mean()) < 0.07
    assert error.std() < 0.15


def test_sigma_allows_for_the_parameters_fitted(rng):
    f = 10 * np.sin(400 * X)
    assert smooth(X, f + rng.standard_normal(1000)).sigma.mean() == pytest.approx(1, rel=0.1)


def test_a_short_burst_of_noise_is_smoothed(rng):
    burst = np.abs(X - 0.5) < 0.03
    fit = smooth(X, WAVE + np.where(burst, 2, 0.1) * rng.standard_normal(1000))
    assert fit.sigma[500] > 1
    assert np.median(np.abs(fit.fitted - WAVE)[burst]) < 0.2


def test_sigma_comes_from_within_ties(rng):
    x = np.repeat(np.arange(16), 128)
    f = 30 * rng.standard_normal(16)[x]
    fit = smooth(x, f + rng.standard_normal(2048))
    assert_allclose(fit.sigma, 1, rtol=0.15)
    assert_allclose(fit.fitted, f, atol=0.4)


def test_given_sigma_is_used_and_returned(rng):
    y = WAVE + rng.standard_normal(1000)
    assert_allclose(smooth(X, y, sigma=0).fitted, y, atol=1e-10)
    assert np.mean((smooth(X, y, sigma=1).fitted - WAVE) ** 2) < 0.03
    assert np.ptp(smooth(X, y, sigma=1e300).fitted) < np.ptp(WAVE)
    assert_allclose(smooth(X, y, sigma=2).sigma, 2)


def test_sigma_for_each_row_weights_the_ties():
    fit = smooth([0, 0, 1, 1], [0, 5, 0, 5], sigma=[1, 2, 1, 2])
    assert_allclose(fit.fitted, 1)


def test_bandwidth_narrows_where_the_curve_is_quick(rng):
    bandwidth = smooth(X, standard_signals(1000)["Doppler"] + rng.standard_normal(1000)).bandwidth
    assert 5 * bandwidth[100] < bandwidth[800] < 0.25
    spiked = smooth(X, 100.0 * (X == 0.5) + rng.standard_normal(1000), sigma=1).bandwidth
    assert spiked[499] == pytest.approx(0.0005)


def test_predict_is_accurate_between_points_on_a_smooth_curve():
    x, between = np.linspace(0, 10, 41), np.linspace(1, 9, 200)
    assert_allclose(smooth(x, np.sin(x)).predict(between), np.sin(between), atol=1e-4)


def test_predict_neither_rings_at_a_jump_nor_swings_in_a_gap(rng):
    step = smooth(np.arange(40), np.arange(40) >= 20).predict(np.linspace(0, 39, 500))
    assert step.min() > -1e-9 and step.max() < 1 + 1e-9
    x = np.append(np.arange(10), 1000 + np.arange(10))
    y = rng.standard_normal(20)
    assert np.abs(smooth(x, y, sigma=0).predict(np.arange(1010))).max() < 2 * np.ptp(y)


@pytest.mark.parametrize("sign", [-1, 1])
def test_a_gap_across_a_turning_point_is_not_filled_with_a_flat_piece(rng, sign):
    x = np.arange(80)
    f, gap = sign * (x - 39.5) ** 2, (x >= 30) & (x < 50)
    assert_allclose(smooth(x, np.where(gap, np.nan, f)).fitted, f, atol=1e-3)
    assert_allclose(smooth(x, np.where(gap, np.nan, rng.normal(f))).fitted, f, atol=3)


def test_predict_keeps_the_slope_for_one_bandwidth_then_stays_level():
    fit = smooth(np.arange(50), 2.0 * np.arange(50))
    left, right = fit.bandwidth[[0, -1]]
    assert_allclose(fit.predict([-1e9, -1, 50, 1e9]), [-2 * left, -2, 100, 98 + 2 * right])


def test_predict_takes_its_slope_from_the_whole_last_bandwidth():
    fit = smooth(X, X**2)
    reach = fit.bandwidth[-1]
    assert fit.predict(1 + reach) == pytest.approx(2 - (1 - reach) ** 2)


@pytest.mark.parametrize("name", ["motorcycle", "nile"])
def test_held_out_error_is_close_to_a_splines(rng, name):
    x, y = pd.read_csv(files("lib") / "data" / f"{name}.csv").to_numpy(float).T
    ours = spline = 0
    for _ in range(2):
        fold = rng.permutation(len(x)) % 10
        for out in fold == np.arange(10)[:, None]:
            levels, place, count = np.unique(x[~out], return_inverse=True, return_counts=True)
            peer = make_smoothing_spline(levels, np.bincount(place, y[~out]) / count, count)
            spline += np.sum((peer(x[out]) - y[out]) ** 2)
            ours += np.sum((smooth(x[~out], y[~out]).predict(x[out]) - y[out]) ** 2)
    assert ours <= 1.05 * spline


@pytest.mark.parametrize("reach", [1.5, 7.3, 100])
def test_local_linear_agrees_with_weighted_least_squares(rng, reach):
    index, y = np.arange(30), rng.standard_normal(30)
    kernels = np.maximum(1 - ((index - index[:, None]) / reach) ** 2, 0)
    expected = [np.polyfit(index - i, y, 1, w=np.sqrt(kernels[i]))[1] for i in index]
    assert_allclose(local_linear(y, reach), expected, atol=1e-10)


def test_oracle_is_close_to_the_best_of_a_finer_search(rng):
    samples = WAVE + rng.standard_normal((3, 1000))
    best = min(np.mean((local_linear(samples, r) - WAVE) ** 2) for r in range(20, 200, 2))
    assert np.mean((oracle_fits(WAVE, samples) - WAVE) ** 2) == pytest.approx(best, rel=0.02)


def test_error_ratio_has_the_spread_that_it_reports(rng):
    ratios = [error_ratio(*rng.gamma([[[8]], [[16]]], size=(2, 3, 20))) for _ in range(1000)]
    means = [ratio.mean for ratio in ratios]
    assert np.mean(means) == pytest.approx(0.5, rel=0.02)
    assert np.std(means) == pytest.approx(np.mean([r.standard_error for r in ratios]), rel=0.1)
