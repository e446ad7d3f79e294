"""The smoother beside its peers: error on simulated and real data, speed and memory."""

import time
import timeit
import tracemalloc
from collections.abc import Callable
from functools import partial

import numpy as np
from statsmodels.nonparametric.kernel_regression import KernelReg

from benchmarks import smoothing_real as real
from benchmarks import smoothing_simulated as simulated
from benchmarks import smoothing_ties as ties
from benchmarks.measuring import table
from lib import design, smooth
from lib.smoothing.trials import standard_signals


def report() -> str:
    """Return every measurement as Markdown."""
    sections: dict[str, Callable[[np.random.Generator], str]] = {
        "Mean squared error on the five signals, n = 2048": simulated.five_signals,
        "Error over the oracle's, on the five signals": simulated.noise_models,
        "Error over the oracle's, with ordinary noise": simulated.ordinary_noise,
        "Error over the oracle's, on other curves and designs": simulated.other_curves,
        "Error over the oracle's, on shapes and noises kept out of the design": simulated.unseen,
        "Error over the oracle's, where peaks and noise look alike": simulated.peaks_or_noise,
        "Data without noise": simulated.noiseless,
        "Copied rows": ties.copied_rows,
        "Real ties": ties.real_ties,
        "An outlier": simulated.outlier,
        "Real scatter plots used in the design": partial(real.held_out, real.DESIGN_SET),
        "Real scatter plots kept out of the design": partial(real.held_out, real.UNSEEN_SET),
        "Real scatter plots drawn at random": real.drawn_at_random,
        "Real series": real.series,
        "Real series with many zeros": real.many_zeros,
        "Speed and memory": _speed,
    }
    return "\n\n".join(
        f"### {title}\n\n{measure(np.random.default_rng(1))}" for title, measure in sections.items()
    )


def _cpu_seconds(call: Callable[[], object], repeats: int) -> float:
    return min(timeit.repeat(call, timer=time.process_time, number=1, repeat=repeats))


def _speed(rng: np.random.Generator) -> str:
    def noisy(name: str, n: int) -> Callable[[], object]:
        return partial(smooth, design(n), standard_signals(n)[name] + rng.standard_normal(n))

    x, y = design(2048), standard_signals(2048)["Doppler"] + rng.standard_normal(2048)
    ours = _cpu_seconds(partial(smooth, x, y), 20)
    theirs = _cpu_seconds(lambda: KernelReg(y, x, "c", bw="cv_ls", rng=0).fit(), 1)
    rows = [
        ["`lib.smooth`, Doppler, n = 2048", f"{1000 * ours:.0f} ms"],
        ["KernelReg with `cv_ls`", f"{theirs:.1f} s, {theirs / ours:.0f} times as long"],
    ]
    # On the sine more candidates keep a weight, and each of them is fitted to all the data.
    for name in ("Doppler", "Sine"):
        large = noisy(name, 10**6)
        shorter, longer = _cpu_seconds(noisy(name, 10**5), 3), _cpu_seconds(large, 3)
        tracemalloc.start()
        large()
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        rows += [
            [f"{name}, n = 1e5", f"{shorter:.2f} s"],
            [f"{name}, n = 1e6", f"{longer:.1f} s, {longer / shorter:.1f} times as long"],
            [f"{name}, n = 1e6, peak allocation", f"{peak / 1e9:.2f} GB"],
        ]
    return table(["Call", "Measured"], rows)


if __name__ == "__main__":
    print(report())
