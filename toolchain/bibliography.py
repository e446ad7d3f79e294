"""Sphinx extension: set the bibliography as plain paragraphs, to suit author-year citations.

Citation nodes carry labels such as [Tsy09] that the text never uses, get invalid ARIA roles
in HTML, and move to a second chapter called Bibliography in LaTeX.
"""

from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.transforms.post_transforms import SphinxPostTransform


class PlainEntries(SphinxPostTransform):
    default_priority = 100  # after sphinxcontrib-bibtex has made the entries

    def run(self, **kwargs: Any) -> None:
        for citation in list(self.document.findall(nodes.citation)):
            entry = nodes.paragraph(classes=["bibliography-entry"])
            anchor = rf"\hypertarget{{cite.{citation['docname']}:{citation['ids'][0]}}}{{}}"
            entry += nodes.raw("", rf"\hangindent=1.5em {anchor}", format="latex")
            entry += citation.children[-1].children
            citation.replace_self(entry)


def setup(app: Sphinx) -> None:
    app.add_post_transform(PlainEntries)
