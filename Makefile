# The interpreter that creates the environment: Python 3.11, 3.12 or 3.13.
PYTHON ?= python3
VENV ?= .venv

BIN := $(abspath $(VENV))/bin
INSTALLED := $(VENV)/.installed
BUILD := "$(BIN)/jupyter-book" build . --warningiserror --nitpick --keep-going

.PHONY: book clean

# Only executed outputs outlive a build: an incremental one would forget its warnings.
book: $(INSTALLED)
	rm -rf _build/html _build/.doctrees _build/jupyter_execute
	$(BUILD)

clean:
	rm -rf _build

$(INSTALLED): requirements.txt pyproject.toml
	$(PYTHON) -m venv $(VENV)
	"$(BIN)/python" -m pip install --quiet --disable-pip-version-check -r requirements.txt
	touch $@
