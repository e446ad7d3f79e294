import pytest

HEADER = """---
jupytext:
  text_representation:
    format_name: myst
kernelspec:
  display_name: Python 3
  language: python
  name: python3
---
"""


@pytest.fixture(scope="session")
def write_page():
    def write(path, *cells, text="# A page"):
        path.parent.mkdir(parents=True, exist_ok=True)
        code = "".join(f"\n```{{code-cell}} ipython3\n{cell}\n```\n" for cell in cells)
        path.write_text(f"{HEADER}\n{text}\n{code}", encoding="utf-8")
        return path

    return write
