PYTHON ?= python3
VENV ?= .venv
PYTHONS ?= python3.12 python3.13
BIN := $(VENV)/bin

.PHONY: run test quick test-integration test-oldest test-pythons test-spark bench lint demos screenshots browser

run: $(VENV)/.app
	$(BIN)/cutline

test: $(VENV)/.tests browser
	$(BIN)/python -m pytest -n auto

# The loop for everyday work: the arithmetic and the reading, without their slowest tests.
quick: $(VENV)/.tests
	$(BIN)/python -m pytest -n auto -x -q tests/metrics tests/readers \
	  --ignore=tests/readers/test_awkward_files.py --ignore=tests/readers/test_class_order.py \
	  --ignore=tests/metrics/test_comparing.py --ignore=tests/metrics/test_library_imports.py

# Needs Firefox, nginx, LibreOffice, PostgreSQL and OpenSSL.
# The warnings are those of Firefox's driver.
test-integration: $(VENV)/.tests browser
	$(BIN)/pip install --quiet -e '.[integration]'
	$(BIN)/python -m pytest -n auto tests/integration \
	  -W ignore:::mozrunner.devices.emulator -W ignore::ResourceWarning

# On the lowest version of each dependency that requirements.txt allows. Of the tests in a
# browser, these are the ones that depend most on those versions.
test-oldest:
	$(PYTHON) -m venv .venv-oldest
	sed 's/>=/==/' requirements.txt > .venv-oldest/oldest.txt
	.venv-oldest/bin/pip install --quiet -r .venv-oldest/oldest.txt -e '.[test]'
	sh scripts/get_chromium.sh .venv-oldest/bin/python
	.venv-oldest/bin/python -m pytest -n auto -W ignore::DeprecationWarning --ignore=tests/browser
	.venv-oldest/bin/python -m pytest -n auto -W ignore::DeprecationWarning \
	  tests/browser/test_journeys.py tests/browser/test_report.py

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
	mkdir -p $(VENV)/linked
	for name in benchmarks scripts; do ln -sfn $(CURDIR)/$$name $(VENV)/linked/$$name; done
	ln -sfn $(CURDIR) $(VENV)/linked/cutline
	cd $(VENV)/linked && ../bin/mypy --config-file cutline/pyproject.toml
	cd $(VENV)/linked && ../bin/lint-imports --no-logo cutline/pyproject.toml
	npm run --silent check

demos: $(VENV)/.app
	$(BIN)/pip install --quiet -e '.[demos]'
	$(BIN)/python -m cutline.demos.make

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
