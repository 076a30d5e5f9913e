PYTHON ?= python3
BIN = .venv/bin

.PHONY: run demo test test-quick test-wheel lint docs bench

run: .venv/has-app ## Serve. Options go in ARGS, as in: make run ARGS=--lan
	@$(BIN)/tablekeep serve $(ARGS)

demo: .venv/has-app ## Serve a sample campaign of each game
	@$(BIN)/tablekeep demo $(ARGS)

test: .venv/has-test ## Every test. Those that need a wiki or Chromium skip if it is not installed
	$(BIN)/pytest -n auto $(ARGS)

test-quick: .venv/has-test ## Without the wikis, Chromium and other slow tests
	$(BIN)/pytest -n auto -m "not (wiki or browser or slow or wheel)" $(ARGS)

test-wheel: .venv/has-test ## Build the wheel, install it afresh and play with it
	$(BIN)/pytest -m wheel tests/hosting/test_wheel.py $(ARGS)

lint: .venv/has-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

docs: .venv/has-test ## Rewrite the manual's reference of actions from the code
	$(BIN)/python -m tests.hosting.reference

bench: .venv/has-test ## Measure Tablekeep beside both wikis
	$(BIN)/python -m compileall -q app search_index wiki_sync  # as installing does
	$(BIN)/python -m tests.benchmarks $(ARGS)

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/has-app: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable .
	@touch $@

.venv/has-%: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable ".[$*]"
	@touch $@
