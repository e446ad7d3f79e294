"""Sphinx extension: citations as "Fano (1961)", and a bibliography of plain paragraphs.

Citation nodes carry labels such as [Tsy09] that the text never uses, get invalid ARIA roles
in HTML, and move to a second chapter called Bibliography in LaTeX.
"""

from dataclasses import dataclass, field
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.transforms.post_transforms import SphinxPostTransform
from sphinxcontrib.bibtex.plugin import register_plugin
from sphinxcontrib.bibtex.style.referencing import BracketStyle
from sphinxcontrib.bibtex.style.referencing.author_year import AuthorYearReferenceStyle


def round_brackets() -> BracketStyle:
    return BracketStyle(left="(", right=")", sep="; ", sep2="; ", last_sep="; ")


@dataclass
class RoundStyle(AuthorYearReferenceStyle):
    bracket_parenthetical: BracketStyle = field(default_factory=round_brackets)
    bracket_textual: BracketStyle = field(default_factory=round_brackets)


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
    register_plugin("sphinxcontrib.bibtex.style.referencing", "author_year_round", RoundStyle)
    app.add_post_transform(PlainEntries)
