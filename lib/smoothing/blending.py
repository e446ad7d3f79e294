"""Let held-out points decide how far to trust each candidate.

They answer three questions. Which window average is best, and which spline? Do the windows beat
the splines by more than luck? Do the peaks of the trusting fit have shoulders?

The constants are tuned by simulation.
"""

from itertools import compress

import numpy as np
from scipy.special import ndtr, softmax

from lib.checks import Floats
from lib.smoothing.averaging import Average
from lib.smoothing.candidates import MENDED, TRUSTING, WARY, WINDOWS, candidates_for, fit_candidates
from lib.smoothing.differences import SMALLEST_SIGMA
from lib.smoothing.held_out import FOLDS, HeldOut, hold_out
from lib.smoothing.noise import Noise
from lib.smoothing.sample import Sample

# A weight falls by a factor e for this many observations' worth of extra loss. Splines are alike
# and gain from being mixed, whereas a small share of an outlier is still a spike.
SPLINE_TEMPERATURE = 6.0
WINDOW_TEMPERATURE = 1.0
# Where nothing tells the windows apart, the trusting fit places jumps best. So it starts this many
# observations' worth of loss ahead, which is less than one outlier would cost it.
HEAD_START = 6
# The windows must lead by this many standard errors, or by fewer if even the most flexible spline
# is too stiff.
HANDICAP = 2.3
STIFFNESS_RELIEF = 1.5
# In the test for shoulders a departure is charged up to this many variances, and no further.
MOST_CHARGED = 4
SHOULDER_HANDICAP = 2.0
SHOULDER_STEEPNESS = 6.0
# Wet days come in spells, which flatter the trusting fit. Among zeros, its departures from the
# wary fit cost this much more.
SPELL_SURCHARGE = 0.5
# A candidate with less weight than this is not worth fitting to all the data.
NEGLIGIBLE = 1e-12


def blend(sample: Sample, noise: Noise, trusted: bool) -> Average:
    """Return the weighted mean of the candidates. `trusted` data get the trusting one alone."""
    candidates = candidates_for(len(sample.x))
    if trusted or len(sample.x) < FOLDS:
        return fit_candidates([candidates[TRUSTING]], sample, noise)[0]
    weights = weigh(hold_out(candidates, sample, noise), sample, noise)
    used = weights > NEGLIGIBLE
    fits = fit_candidates(list(compress(candidates, used)), sample, noise)
    return Average(*(weights[used] @ np.array(field) for field in zip(*fits, strict=True)))


def weigh(held_out: HeldOut, sample: Sample, noise: Noise) -> Floats:
    """Return a weight for each candidate. They sum to 1."""
    places, guesses, losses = held_out
    count, zeros = sample.weight[places], noise.zeros
    departure = count * (guesses[TRUSTING] - guesses[WARY]) ** 2
    losses = losses.copy()
    losses[TRUSTING] += SPELL_SURCHARGE * zeros * departure
    windows, splines = _within_families(losses.sum(axis=1), count.sum(), zeros)

    # Two outliers that happen to be neighbours confirm each other, so a bare lead is not enough.
    luck = 4 * ((windows - splines) @ guesses) ** 2 * (windows @ losses)
    lead = _standardised((splines - windows) @ losses, luck)
    share = ndtr(lead - HANDICAP + STIFFNESS_RELIEF * splines[WINDOWS])
    weights: Floats = share * windows + (1 - share) * splines

    # A straight join overshoots beside a narrow peak, however true. With that forgiven, what is
    # left says whether the neighbours lean towards the peak. An outlier's do not, but a storm's do.
    forgiven = np.maximum(departure - MOST_CHARGED * noise.trusting[places], 0)
    gains = losses[WARY] - losses[TRUSTING] + forgiven
    leaning = (1 - zeros) * _standardised(gains, gains**2)
    shoulders = ndtr(SHOULDER_STEEPNESS * (leaning - SHOULDER_HANDICAP))
    weights *= 1 - shoulders
    weights[TRUSTING] += shoulders
    return weights


def _within_families(totals: Floats, rows: float, zeros: float) -> tuple[Floats, Floats]:
    """Return the weights of the best blend of windows, and of the best blend of splines."""
    scores = totals / (totals.min() / rows + SMALLEST_SIGMA**2)
    scores[TRUSTING] -= HEAD_START * (1 - zeros)
    windows, splines = np.zeros((2, len(totals)))
    windows[:WINDOWS] = softmax(-scores[:WINDOWS] / WINDOW_TEMPERATURE)
    splines[WINDOWS:] = softmax(-scores[WINDOWS:] / SPLINE_TEMPERATURE)
    # Among zeros a large value is no outlier to be left out: it is much of the total.
    windows[MENDED] += zeros * windows[WARY]
    windows[WARY] *= 1 - zeros
    return windows, splines


def _standardised(gains: Floats, variances: Floats) -> float:
    """Return the total gain in standard errors. A gain at the level of rounding counts as none."""
    return float(gains.sum() / np.sqrt(variances.sum() + SMALLEST_SIGMA**4))
