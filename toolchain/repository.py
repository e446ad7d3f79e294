"""Sphinx extension: launch and source buttons, only when the book's repository is known."""

import os
import re
import subprocess
from collections.abc import Mapping
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.errors import ConfigError

# The hosts that both the theme and Binder know. Anything before an @ may be a token.
REMOTE = re.compile(
    r"(?:\w+://)?(?:[^@/]+@)?(?P<host>github\.com|gitlab\.com)(?::\d+(?=/))?[:/]"
    r"(?P<path>[\w.-]+/[\w.-]+?)(?:\.git)?/?"
)


def web_address(remote: str) -> str | None:
    """Return the public page of an HTTPS or SSH remote, or None if it has no known one."""
    match = REMOTE.fullmatch(remote.strip())
    return f"https://{match['host']}/{match['path']}" if match else None


def git(root: Path, *arguments: str) -> str:
    # Without its own .git, the book would take the address of a repository around it.
    if not (root / ".git").exists():
        return ""
    try:
        run = subprocess.run(["git", *arguments], cwd=root, capture_output=True, text=True)
    except FileNotFoundError:
        return ""
    return run.stdout.strip()


def find_repository(root: Path, environment: Mapping[str, str]) -> tuple[str, str] | None:
    """Return the repository's address and branch, from the environment or else from git."""
    stated = environment.get("BOOK_REPOSITORY")
    address = web_address(stated or git(root, "remote", "get-url", "origin"))
    if address is None:
        if stated:
            raise ConfigError(
                "BOOK_REPOSITORY must be https://github.com/OWNER/NAME "
                "or https://gitlab.com/OWNER/NAME"
            )
        return None
    return address, environment.get("BOOK_BRANCH") or git(
        root, "branch", "--show-current"
    ) or "HEAD"


def set_buttons(app: Sphinx, config: Config) -> None:
    address, branch = find_repository(Path(app.srcdir), os.environ) or ("", "")
    # Always overwritten, since Jupyter Book's default address is its own repository.
    config.html_theme_options.update(
        repository_url=address,
        repository_branch=branch,
        use_repository_button=bool(address),
        use_source_button=bool(address),
        launch_buttons={
            "binderhub_url": "https://mybinder.org" if address else "",
            "notebook_interface": "jupyterlab",
        },
    )


def setup(app: Sphinx) -> None:
    app.connect("config-inited", set_buttons)
