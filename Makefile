PYTHON ?= python3
VENV ?= .venv
PYTHONS ?= python3.12 python3.13
BIN := $(VENV)/bin

.PHONY: run test test-oldest test-pythons test-spark bench lint demos screenshots browser

run: $(VENV)/.app
	$(BIN)/cutline

test: $(VENV)/.tests browser
	$(BIN)/python -m pytest -n auto

# The same tests, on the lowest version of each dependency that requirements.txt allows.
test-oldest:
	$(PYTHON) -m venv .venv-oldest
	sed 's/>=/==/' requirements.txt > .venv-oldest/oldest.txt
	.venv-oldest/bin/pip install --quiet -r .venv-oldest/oldest.txt -e '.[test]'
	sh scripts/get_chromium.sh .venv-oldest/bin/python
	.venv-oldest/bin/python -m pytest -n auto -W ignore::DeprecationWarning

# The installed wheel, on each of the newer Pythons.
test-pythons:
	set -e; for python in $(PYTHONS); do \
	  venv=.venv-$$(basename $$python); \
	  $(MAKE) browser PYTHON=$$python VENV=$$venv; \
	  $$venv/bin/python -m pytest tests/browser/test_installed.py; \
	done

# Needs Java 17 or later.
test-spark: $(VENV)/.tests
	$(BIN)/pip install --quiet -e '.[spark]'
	$(BIN)/python -m pytest tests/spark

bench: $(VENV)/.tests browser
	$(BIN)/pip install --quiet -e '.[bench]'
	$(BIN)/python -m benchmarks

lint: $(VENV)/.checks node_modules/.checks
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/mypy __init__.py
	$(BIN)/lint-imports
	npm run --silent check

demos: $(VENV)/.app
	$(BIN)/pip install --quiet -e '.[demos]'
	$(BIN)/python -m demos.make

screenshots: $(VENV)/.tests browser
	$(BIN)/python -m scripts.screenshots

browser: $(VENV)/.tests
	sh scripts/get_chromium.sh $(BIN)/python

$(VENV)/.app: pyproject.toml requirements.txt
	$(PYTHON) -m venv $(VENV)
	$(BIN)/pip install --quiet -e .
	touch $@

$(VENV)/.tests: $(VENV)/.app
	$(BIN)/pip install --quiet -e '.[test]'
	touch $@

$(VENV)/.checks: $(VENV)/.tests
	$(BIN)/pip install --quiet -e '.[lint]'
	touch $@

node_modules/.checks: package.json
	npm install --no-package-lock --no-audit --no-fund
	touch $@
