"""The steps of the smoother, each against a value worked out another way."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.signal import lfilter

from lib import smooth
from lib.smoothing.candidates import Candidate, fit_candidates
from lib.smoothing.differences import differences, surprise
from lib.smoothing.local_means import local_variance, triangular_mean
from lib.smoothing.noise import Noise, correlation_factor, estimate_noise
from lib.smoothing.sample import Sample
from lib.smoothing.splines import Splines
from lib.smoothing.stages import smoother_contest, window_average
from lib.smoothing.trials import error_ratio, oracle_fits


@pytest.fixture
def rng():
    return np.random.default_rng(0)


def single(y, x=None):
    y = np.array(y, dtype=float)
    return Sample(np.linspace(0, 1, len(y)) if x is None else x, y, np.ones_like(y), 0 * y)


@pytest.mark.parametrize("rho", [0, 0.3, 0.6])
def test_correlation_factor_is_the_growth_in_variance_of_a_long_average(rng, rho):
    noise = lfilter([np.sqrt(1 - rho**2)], [1, -rho], rng.standard_normal(400_000))
    growth = 200 * noise.reshape(-1, 200).mean(axis=1).var()
    assert correlation_factor(noise) == pytest.approx(growth, rel=0.1)


def test_correlation_within_two_standard_errors_is_ignored():
    assert correlation_factor(np.array([1.0, 1, 1, -1, -1, -1, 1, 1, 1])) == 1


@pytest.mark.parametrize("order", [2, 4])
def test_differences_remove_polynomials_and_keep_the_variance(rng, order):
    x, count = np.sort(rng.random(20_000)), rng.integers(1, 9, 20_000).astype(float)
    sample = Sample(x, 1e3 * x ** (order - 1) + rng.normal(0, count**-0.5), count, 0 * x)
    assert differences(sample, order).std() == pytest.approx(1, rel=0.03)


@pytest.mark.parametrize("place", [0, 4, 8])
def test_only_the_outlier_is_surprising(place):
    outlier = 5.0 * (np.arange(9) == place)
    assert_allclose(surprise(single(np.arange(9) - outlier)), outlier, atol=1e-12)


def test_the_surprise_on_a_parabola_is_the_gap_to_the_chord():
    assert_allclose(surprise(single(np.arange(6) ** 2)), [2, 1, 1, 1, 1, 2])


def test_a_jump_is_no_surprise():
    assert_allclose(surprise(single([0, 1, 2, 9, 10, 11])), 0, atol=1e-12)


def test_the_wary_variance_is_the_local_mean_surprise_or_an_outliers_own(rng):
    y = rng.normal(0, 1e-6, 301) + (np.arange(301) == 150)
    noise = estimate_noise(single(y))
    assert_allclose(noise.wary[[140, 150]], [11 / 21**2, 1 - 8 / 21], rtol=1e-4)
    assert noise.trusting.max() < 1e-11
    assert noise.zeros == 0
    assert (noise.wary >= noise.trusting).all()


def test_zeros_raise_the_wary_variance_unless_they_are_means_of_ties():
    sample = single(np.arange(400) % 40 == 20)
    lone, tied = estimate_noise(sample), estimate_noise(sample._replace(weight=np.full(400, 2.0)))
    assert (lone.zeros, tied.zeros) == (1, 0)
    assert lone.wary[180] == pytest.approx(3 * (1 - 8 / 21 - 8 * lone.trusting[180]))


@pytest.mark.parametrize(
    ("y", "zeros"),
    [
        ([0, 0, *range(1, 20)], 1 / 3),
        ([*range(20), 19], 1 / 3),
        ([0, 1] * 9, 0),
        ([0, 1, 1, *range(2, 20)], 0),
        ([-1, 0, 0, 0, 0, 2], 1),
    ],
    ids=["least", "greatest", "never in pairs", "inner", "shared by most"],
)
def test_which_repeated_values_count_as_zeros(y, zeros):
    assert estimate_noise(single(y)).zeros == pytest.approx(zeros)


def test_wet_days_do_not_hide_each_other():
    noise = estimate_noise(single(np.isin(np.arange(200), [99, 100, 101])))
    assert noise.wary[100] == pytest.approx((1 - 61 / 21**2) ** 2 / 5)


def test_the_trusting_variance_is_not_nil_among_rare_counts(rng):
    assert np.median(estimate_noise(single(rng.poisson(0.1, 1000))).trusting) > 1e-3


def test_local_variance_mirrors_though_running_sums_round_off_a_quiet_stretch(rng):
    squares, freedom = rng.chisquare(1, 300) * np.repeat([1e-20, 1], 150), np.ones(300)
    mirrored = local_variance(squares[::-1], freedom)[::-1]
    assert_allclose(mirrored, local_variance(squares, freedom), rtol=1e-3)


def test_triangular_mean_has_triangular_weights():
    weights = triangular_mean(1.0 * (np.arange(21) == 10), 4)
    assert_allclose(weights[5:16], np.array([0, 1, 2, 3, 4, 5, 4, 3, 2, 1, 0]) / 25)


@pytest.mark.parametrize("freedom", [1, 2, 4, 8])
def test_a_spline_has_its_degrees_of_freedom_and_keeps_the_total(rng, freedom):
    x, weight = np.sort(rng.exponential(size=100)), rng.uniform(1, 3, 100)
    splines = Splines(x, weight)
    hat = np.array([splines.fit(unit, freedom).value for unit in np.eye(100)]).T
    assert np.trace(hat) == pytest.approx(freedom, rel=0.1)
    assert_allclose(weight @ hat, weight, rtol=1e-6)
    assert splines.fit(x, freedom).leverage.sum() == pytest.approx(freedom)
    if freedom > 1:
        assert_allclose(hat @ x, x, atol=1e-6)


def test_a_spline_is_as_wide_as_parabolas_with_as_many_parameters():
    fit = Splines(np.arange(200.0), np.ones(200)).fit(np.zeros(200), 12)
    assert fit.half_width[100] == 200 / (12 / 3) / 2


@pytest.mark.parametrize(("name", "variance"), [("trusting", 0.1), ("wary", 0.3)])
def test_each_candidate_uses_its_own_variance(rng, name, variance):
    sample, noise = single(rng.standard_normal(50)), Noise(np.full(50, 0.1), np.full(50, 0.3), 0)
    (fit,) = fit_candidates([Candidate("", name, None)], sample, noise)
    expected = window_average(sample.x, sample.mean, sigma=variance**0.5)
    assert_allclose(fit.value, expected, atol=1e-9)


def test_the_contest_adds_up_to_the_fit(rng):
    x = rng.random(80)
    y = np.append(np.nan, rng.normal(3 * np.sin(7 * x[1:])))
    contest = smoother_contest(x, y)
    blend = sum(contest.weights[name] * fit for name, fit in contest.fits.items())
    assert_allclose(blend[1:], smooth(x, y).fitted[1:], atol=1e-9)
    assert np.isnan(blend[0])
    assert contest.errors["spline 1"] == pytest.approx(np.nanvar(y), rel=0.05)


def test_window_average_is_the_fit_with_a_given_sigma(rng):
    x, y = rng.random(50), rng.standard_normal(50)
    assert_allclose(window_average(x, y, sigma=0.7), smooth(x, y, sigma=0.7).fitted)
    assert_allclose(window_average(x, x**2, sigma=1e-9), x**2, atol=1e-9)
    assert np.abs(window_average(x, x, sigma=1, degree=0) - x).max() > 0.2


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: window_average([1, 2, 3], [1, 2, 3], sigma=1, degree=3), "degree must be at most"),
        (lambda: window_average([1, 2, 3], [1, 2, 3], sigma=None), "sigma must be given"),
        (lambda: smoother_contest([1, 2, 3, 4], [1, 5, 3, 4]), "at least 5 distinct values"),
        (lambda: oracle_fits([1, 2, 3], [1, 2]), "need the same length"),
        (lambda: error_ratio([1, 2], [1, 2, 3]), "need the same shape"),
        (lambda: error_ratio([1, 2], [0, 0]), "need a positive mean"),
    ],
)
def test_bad_input_is_refused_with_the_cause(call, message):
    with pytest.raises(ValueError, match=message):
        call()
