"""Sphinx extension: `.. public:: KIND PACKAGE` documents that part of `lib.__all__`."""

import inspect

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective

import lib

ENTRIES = {
    "functions": ".. autofunction:: lib.{}\n",
    "classes": ".. autoclass:: lib.{}\n   :members:\n",
}


class Public(SphinxDirective):
    required_arguments = 2

    def run(self) -> list[nodes.Node]:
        kind, package = self.arguments
        members = {name: getattr(lib, name) for name in sorted(lib.__all__)}
        entries = [
            ENTRIES[kind].format(name)
            for name, member in members.items()
            if inspect.isclass(member) == (kind == "classes")
            and member.__module__.startswith(package)
        ]
        return self.parse_text_to_nodes("\n".join(entries))


def setup(app: Sphinx) -> None:
    app.add_directive("public", Public)
