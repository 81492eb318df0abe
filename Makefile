PYTHON ?= python3
BIN = .venv/bin
PYTEST = $(BIN)/pytest -q -n 2 --dist worksteal

.PHONY: demo test quick lint check-style check-types check-imports check-pages bench schema models pictures

demo: .venv/installed
	$(BIN)/tablescribe serve --demo $(ARGS)

test: lint
	$(PYTEST)

quick: .venv/installed-dev
	$(PYTEST) -m "not slow" tests/events tests/games tests/projections tests/commands tests/replays tests/tournaments

lint: .venv/installed-dev
	@$(MAKE) --no-print-directory -j 2 check-types check-pages check-imports check-style

check-style: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .

check-types: .venv/installed-dev
	$(BIN)/mypy

check-imports: .venv/installed-dev
	$(BIN)/lint-imports --no-logo

check-pages: tests/pages/node_modules
	if [ -d $< ]; then cd tests/pages && npm run --silent format -- --check && npm run --silent types; fi

bench: .venv/installed-dev
	$(BIN)/python -m benchmarks $(ARGS)

schema: .venv/installed
	$(BIN)/python -m tablescribe.service.api.schema.openapi > openapi/openapi.json

pictures: .venv/installed-dev tests/pages/node_modules
	PICTURES=docs/images $(BIN)/pytest -q tests/pages/test_manual.py tests/pages/pictures.py

models: .venv/installed
	for file in games/*/model/weights.json; do \
	  $(BIN)/tablescribe train $$(echo $$file | cut -d/ -f2 | tr _ -) --out $$file || exit; \
	done

NEW_ENOUGH = -c 'import sys; sys.exit(sys.version_info[:2] < (3, 11) and "tablescribe needs Python 3.11 or later, \
and $(PYTHON) is %d.%d. Install a newer one and name it, as in: make demo PYTHON=python3.13" % sys.version_info[:2])'

# A .venv that an old Python made, or that was left half made, is made again.
define VENV
@if ! { test -x $(BIN)/pip && $(BIN)/python $(NEW_ENOUGH); } 2>/dev/null; then \
  $(PYTHON) $(NEW_ENOUGH) || exit; \
  $(PYTHON) -m venv --clear .venv || { rm -rf .venv; exit 1; }; \
fi
endef

.venv/installed: pyproject.toml
	$(VENV)
	$(BIN)/pip install --quiet --disable-pip-version-check -e .
	touch $@

.venv/installed-dev: pyproject.toml
	$(VENV)
	$(BIN)/pip install --quiet --disable-pip-version-check -e '.[dev]'
	touch $@ .venv/installed

# Without npm, the tests that need these tools are skipped.
tests/pages/node_modules: tests/pages/package.json
	if command -v npm >/dev/null; then cd tests/pages && npm install --silent --no-package-lock && touch node_modules; fi
