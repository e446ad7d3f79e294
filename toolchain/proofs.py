"""Sphinx extension: open a proof with an italic word, and stop proofs from sharing one id."""

from docutils import nodes
from sphinx.application import Sphinx
from sphinx_proof.nodes import proof_node


def tidy_proofs(app: Sphinx, doctree: nodes.document) -> None:
    for proof in doctree.findall(proof_node):
        box = proof.children[0]
        box["ids"] = []
        box["classes"] = ["argument"]  # sphinx-proof gives the class "proof" to statements too
        opening = box.next_node(nodes.Text)
        opening.parent.replace(
            opening, [nodes.emphasis(text="Proof."), nodes.Text(opening.removeprefix("Proof."))]
        )


def setup(app: Sphinx) -> None:
    app.connect("doctree-read", tidy_proofs)
