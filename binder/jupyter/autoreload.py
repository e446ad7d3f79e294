"""Run as each kernel starts, so that an edit to lib/ takes effect without a restart."""

from IPython import get_ipython

if get_ipython():  # a plain `python` in a terminal reads this file too
    get_ipython().run_line_magic("load_ext", "autoreload")
    get_ipython().run_line_magic("autoreload", "2")
