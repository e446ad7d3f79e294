"""Channel capacity against the Blahut-Arimoto iteration in dit."""

from functools import partial

import numpy as np
from dit.algorithms import channel_capacity as dit_capacity

import lib
from benchmarks.measuring import seconds, table

LETTERS = 256


def report() -> str:
    """Return the comparison as Markdown."""
    rng = np.random.default_rng(0)
    shape = (LETTERS, LETTERS)
    rows = []
    for name, masses in {
        "Uniform": rng.random(shape),
        "Exponential": rng.exponential(1, shape),
    }.items():
        channel = masses / masses.sum(axis=1, keepdims=True)
        result = lib.channel_capacity(channel, base=2)
        ours = seconds(partial(lib.channel_capacity, channel), 5)
        theirs = seconds(partial(dit_capacity, channel), 3)
        shortfall = result.capacity - dit_capacity(channel)[0]
        timings = [f"{1000 * ours:.0f} ms", f"{1000 * theirs:.0f} ms", f"{theirs / ours:.0f}"]
        rows.append([name, *timings, f"{result.gap:.0e}", f"{shortfall:.0e}"])
    header = ["Entries", "`channel_capacity`", "dit", "Speed-up", "Our gap", "dit's shortfall"]
    return f"### Capacity\n\n{table(header, rows)}"
