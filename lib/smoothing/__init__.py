"""A Lepski-type smoother for data with uneven x and noise of unknown size and shape.

Start at `fit`, which goes through these steps.

1. Read the `observations` (with `columns`), and make a `sample` by `pooling` (with `copies`).
2. Unless they pass the test of `exactness`, measure the `noise` (with `differences` and
   `local_means`).
3. Make the `candidates`, from `averaging` (with `parabolas`) and `splines`.
4. Try them on `held_out` points, and weigh them in `blending`.
5. Return a `result`, with a `curve` through the fitted values.

`stages` opens two of these steps to the reader, and `trials` holds the yardstick against which
the smoother is measured.
"""

from lib.smoothing.fit import smooth
from lib.smoothing.result import SmoothFit

__all__ = ["SmoothFit", "smooth"]
