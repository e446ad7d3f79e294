"""Sphinx extension: what each HTML page loads, offers for download and keeps on one line."""

import shutil
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx

# Thebe is unused and throws on every page. book.css replaces the two stylesheets.
UNWANTED_ASSETS = ("thebe", "proof.css", "exercise.css")


def drop_unwanted_assets(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: nodes.document | None
) -> None:
    def wanted(asset: Any) -> bool:
        text = f"{asset.filename} {asset.attributes.get('body', '')}".lower()
        return not any(name in text for name in UNWANTED_ASSETS)

    for kind in ("script_files", "css_files"):
        context[kind][:] = filter(wanted, context[kind])


def offer_notebook(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: nodes.document | None
) -> None:
    """Offer the page as .ipynb. The theme does so only when it also shows launch buttons."""
    if "kernelspec" in app.env.metadata.get(page, {}):
        name = f"{page}.ipynb"
        download = Path(app.outdir, "_sources", name)
        download.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(Path(app.outdir).parent / "jupyter_execute" / name, download)
        context["ipynb_source"] = name


def tie_punctuation(app: Sphinx, doctree: nodes.document, page: str) -> None:
    """Keep a stop or comma with the formula before it; a browser would break the line there."""
    if app.builder.format != "html":
        return
    for formula in list(doctree.findall(nodes.math)):
        text = formula.next_node(descend=False, siblings=True)
        if isinstance(text, nodes.Text) and text.startswith(tuple(".,;:?)")):
            tied = nodes.inline("", "", formula.deepcopy(), nodes.Text(text[0]), classes=["tied"])
            formula.parent.replace(text, nodes.Text(text[1:]))
            formula.replace_self(tied)


def setup(app: Sphinx) -> None:
    app.connect("doctree-resolved", tie_punctuation)
    app.connect("html-page-context", offer_notebook)
    app.connect("html-page-context", drop_unwanted_assets, priority=900)
