"""Simulation from shell sums against simulation from raw data."""

from timeit import default_timer

import numpy as np

import lib
from benchmarks.measuring import seconds, table

N = 10**6
REPLICATIONS = 1000
BETA = 0.25


def _from_raw_data(rng: np.random.Generator) -> lib.Simulated:
    cusp = np.abs(lib.design(N) - 0.5) ** BETA
    rule = lib.practical_rule(N, 0.5)
    averages = np.array(
        [rule.windows.averages(cusp + rng.standard_normal(N)) for _ in range(REPLICATIONS)]
    )
    return lib.monte_carlo(averages[np.arange(REPLICATIONS), rule.choose(averages)] ** 2)


def report() -> str:
    """Return the comparison as Markdown."""
    rng = np.random.default_rng(0)
    start = default_timer()
    raw = _from_raw_data(rng)
    raw_time = default_timer() - start
    rows = [["Raw data", f"{raw:.4f}", f"{raw_time:.1f} s", "1"]]
    for name, importance in (("Shell sums", False), ("Shell sums, importance sampled", True)):

        def run(importance: bool = importance) -> lib.RuleSimulation:
            rule = lib.practical_rule(N, 0.5)
            return lib.simulate_rule(
                rule, BETA, 1, replications=REPLICATIONS, rng=rng, importance=importance
            )

        taken = seconds(run, 10)
        rows.append(
            [name, f"{run().risk:.4f}", f"{1000 * taken:.1f} ms", f"{raw_time / taken:.0f}"]
        )
    rule = lib.practical_rule(10**4, 0.5)
    narrowed = lib.simulate_rule(rule, BETA, 1, replications=100_000, rng=rng).narrowed
    return (
        f"### Simulation\n\n{table(['Method', 'Risk', 'Time', 'Speed-up'], rows)}\n\n"
        f"At n = 1e4 the rule narrows its window with probability {narrowed:.3f}."
    )
