"""The environment of every kernel that executes a page, in the build and under nbval."""

from lib.pictures.explorer import PRECOMPUTE_VARIABLE

KERNEL_ENVIRONMENT = {
    PRECOMPUTE_VARIABLE: "1",
    # Pages run side by side, so threads inside a page would only compete for the same cores.
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
}
