"""Run ruff on the code cells of MyST pages, which it cannot read: `python -m` this, PAGE..."""

import subprocess
import sys
from pathlib import Path

import jupytext


def is_clean(page: Path) -> bool:
    notebook = jupytext.writes(jupytext.read(page, fmt="md:myst"), fmt="ipynb")
    name = str(page.with_suffix(".ipynb"))
    command = [sys.executable, "-m", "ruff", "check", "--quiet", "--stdin-filename", name]
    return subprocess.run(command, input=notebook.encode()).returncode == 0


if __name__ == "__main__":
    unclean = [name for name in sys.argv[1:] if not is_clean(Path(name))]
    sys.exit(f"ruff found faults in {', '.join(unclean)}" if unclean else 0)
