PYTHON ?= python3
BIN = .venv/bin

.PHONY: run demo test test-quick lint bench

run: .venv/has-app ## Serve. Options go in ARGS, as in: make run ARGS=--lan
	@$(BIN)/tablekeep serve $(ARGS)

demo: .venv/has-app ## Serve a sample campaign of each game
	@$(BIN)/tablekeep demo $(ARGS)

test: .venv/has-test ## Every test. Those that need a wiki or Chromium skip if it is not installed
	$(BIN)/pytest -n auto $(ARGS)

test-quick: .venv/has-test ## Without the wikis and Chromium
	$(BIN)/pytest -n auto -m "not wiki and not browser" $(ARGS)

lint: .venv/has-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/has-test ## Measure Tablekeep beside both wikis
	$(BIN)/python -m tests.benchmarks $(ARGS)

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/has-app: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable .
	@touch $@

.venv/has-%: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable ".[$*]"
	@touch $@
