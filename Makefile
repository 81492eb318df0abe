PYTHON ?= python3
BIN = .venv/bin
PRETTIER = tests/pages/node_modules/.bin/prettier

.PHONY: demo test bench schema

demo: .venv/installed
	$(BIN)/tablescribe serve --demo $(ARGS)

test: .venv/installed-dev tests/pages/node_modules
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	if [ -x $(PRETTIER) ]; then $(PRETTIER) --print-width 120 --check 'service/pages/**/*.{js,css}'; fi
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo
	$(BIN)/pytest -q -n 2

bench: .venv/installed-dev
	$(BIN)/python -m benchmarks $(ARGS)

schema: .venv/installed
	$(BIN)/python -m tablescribe.service.openapi > openapi/openapi.json

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --disable-pip-version-check -e .
	touch $@

.venv/installed-dev: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --disable-pip-version-check -e '.[dev]'
	touch $@ .venv/installed

# Without npm, the tests that need these tools are skipped.
tests/pages/node_modules: tests/pages/package.json
	if command -v npm >/dev/null; then cd tests/pages && npm install --silent --no-package-lock && touch node_modules; fi
