title: The Limits of Smoothing
author: The Limits of Smoothing contributors
only_build_toc_files: true
# Everything but chapters/. Without this, Sphinx walks .venv and executes what it finds there.
exclude_patterns: [".*", "*.md", benchmarks, binder, docs, lib, tests, toolchain]

execute:
  execute_notebooks: cache
  timeout: 120
  stderr_output: error

bibtex_bibfiles: [chapters/references.bib]

latex:
  latex_engine: xelatex
  use_jupyterbook_latex: false

sphinx:
  recursive_update: true
  extra_extensions:
    - sphinx.ext.autodoc
    - sphinx.ext.napoleon
    - sphinx-mathjax-offline
    - sphinx_exercise
    - sphinx_proof
  local_extensions:
    toolchain.execution: .
  config:
    bibtex_reference_style: author_year
    html_static_path: [toolchain/static]
    html_js_files: [explorer.js]
    html_theme_options:
      navbar_persistent: []
    nb_ipywidgets_js: {}
