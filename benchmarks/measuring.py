"""Timing and Markdown tables, shared by the benchmarks."""

import timeit
from collections.abc import Callable, Iterable, Sequence


def seconds(call: Callable[[], object], repeats: int) -> float:
    """Return the least of several timings, the one that other work disturbed least."""
    return min(timeit.repeat(call, number=1, repeat=repeats))


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """Return a Markdown table."""
    return "\n".join(f"| {' | '.join(row)} |" for row in [header, ["---"] * len(header), *rows])
