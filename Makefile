PYTHON ?= python3
BIN := .venv/bin
# The JavaScript that is linted and type-checked. Add each new script here. Those that these import
# and that are not listed begin with @ts-nocheck.
CHECKED_JS := $(patsubst %,bayeslib/book/web/js/%.js,answers card cell cells codebox colour exercise explorer files handouts \
	homework kept pictures practice progress progress-file python record review shapes sheet site standing storage transfer \
	upgrade uploads verdict written)
JS_TESTS := $(wildcard tests/*/*.test.js)

.PHONY: serve test quick lab lint exercises bench

serve: .venv/installed
	$(BIN)/bayeslib book --serve

# Compiled first, since the tests start hundreds of Pythons. A third worker runs while others wait.
test: .venv/installed
	node --test $(JS_TESTS)
	$(BIN)/python -m compileall -q bayeslib
	$(BIN)/pytest -n 3

quick: .venv/installed
	node --test $(JS_TESTS)
	$(BIN)/pytest -n 2 -q -m "not slow" tests/core tests/practice tests/views tests/test_*.py

# A copy, so that a student's answers never touch the committed notebooks.
lab: .venv/installed
	$(BIN)/bayeslib exercises my-exercises
	$(BIN)/jupyter lab my-exercises

lint: .venv/installed node_modules/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	node_modules/.bin/biome lint --error-on-warnings $(CHECKED_JS) $(JS_TESTS)
	node_modules/.bin/tsc --checkJs --strict --noEmit --target es2024 --module nodenext \
		--types node --skipLibCheck $(CHECKED_JS) $(JS_TESTS)

# It refuses while the files hold changes that git does not, in case someone worked in them.
exercises: .venv/installed
	@git diff --quiet 'exercises/*.ipynb' || (echo "exercises/ has changes: stage or move them first"; false)
	rm -f $$(git ls-files 'exercises/*.ipynb')
	$(BIN)/bayeslib exercises exercises

bench: .venv/installed .venv-bench/installed
	$(BIN)/python -m compileall -q bayeslib
	.venv-bench/core/bin/python -m benchmarks.core
	$(BIN)/python -m benchmarks.commands
	$(BIN)/python -m benchmarks.pages
	$(BIN)/python -m benchmarks.desk
	$(BIN)/python -m benchmarks.doubts
	$(BIN)/python -m benchmarks.copying
	$(BIN)/python -m benchmarks.grading --nbgrader .venv-bench/nbgrader/bin/nbgrader

.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable ".[dev]"
	touch $@

node_modules/installed: package.json
	npm install --include=dev --no-package-lock --ignore-scripts --no-audit --no-fund
	touch $@

# Peers stay out of .venv, and nbgrader's imports must not slow down another grader's.
.venv-bench/installed: benchmarks/peers.txt
	$(PYTHON) -m venv .venv-bench/core
	.venv-bench/core/bin/pip install --quiet --editable . --requirement benchmarks/peers.txt
	$(PYTHON) -m venv .venv-bench/nbgrader
	.venv-bench/nbgrader/bin/pip install --quiet nbgrader==0.9.6 numpy
	touch $@
