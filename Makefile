PYTHON ?= python3
PORT ?= 8000
BIN := .venv/bin
PAGE_FILE := $(firstword $(wildcard chapters/$(PAGE).md chapters/$(PAGE)-*.md))
PYTEST := $(BIN)/pytest -q --dist loadgroup
BOOK_TESTS := tests/book tests/browser
CODE_TESTS := $(addprefix --ignore ,$(BOOK_TESTS))

# The tests start Python hundreds of times, and run several at once on small matrices.
test test-book test-code check: export PYTHONDONTWRITEBYTECODE :=
test test-book test-code check: export OPENBLAS_NUM_THREADS := 1

.PHONY: serve test test-book test-code check book chapter lab floors pdf bench lint format node clean

serve: book
	@$(BIN)/python -m tools.serve $(PORT)

# The build keeps only one core busy, so what does not need it runs alongside.
test: node_modules .venv/test
	@$(MAKE) --no-print-directory -j 2 test-book test-code

test-book: book .venv/test
	@$(BIN)/python -m tools.browser
	$(PYTEST) -n 2 $(BOOK_TESTS)

test-code: lint
	$(PYTEST) $(CODE_TESTS)

# Everything that needs no build and no browser, but for the long runs marked slow.
check: lint
	$(PYTEST) -n 2 $(CODE_TESTS) -m "not slow"

book: node .venv/book
	$(BIN)/jupyter-book build .

# One page alone, with screenshots: make chapter PAGE=05
chapter: node .venv/test
	$(if $(PAGE_FILE),,$(error Name a page in chapters/, as in PAGE=05 or PAGE=glossary))
	@$(BIN)/python -m tools.browser
	$(BIN)/python -m tools.preview $(PAGE_FILE)

lab: .venv/book
	PYTHONPATH=_ext $(BIN)/python -m tools.lab

floors: .venv/test
	$(BIN)/pytest -q tests/book/floors.py

pdf: .venv/book
	$(BIN)/python -m tools.pdf

bench: .venv/test book
	$(BIN)/python -m benchmarks $(ONLY)

lint: .venv/test node_modules
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	npm run --silent lint

format: .venv/test node_modules
	$(BIN)/ruff check --quiet --select I --fix .
	$(BIN)/ruff format .
	npm run --silent format

clean:
	rm -rf _build .cache

node:
	@node -e 'process.exit(parseInt(process.versions.node) < 20 ? 1 : 0)' 2>/dev/null && command -v npm >/dev/null \
		|| { echo "The book needs Node 20 or later, with npm."; exit 1; }

node_modules: package-lock.json | node
	npm ci --silent --no-audit --no-fund
	@touch $@

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null \
		|| { echo "The book needs Python 3.11 or later, as $(PYTHON); or name it with PYTHON=..."; exit 1; }
	@$(PYTHON) -c 'import ensurepip' 2>/dev/null \
		|| { echo "The book needs Python's venv module (on Debian and Ubuntu, python3-venv)."; exit 1; }
	$(PYTHON) -m venv .venv

# Each of these files records that the extra of the same name is installed.
# An older .venv has this project as `pcalib`, which shares its files with `pca-live` and so must go first.
.venv/book .venv/test: pyproject.toml constraints.txt | $(BIN)/pip
	@$(BIN)/python -m pip uninstall -qq --yes pcalib
	$(BIN)/python -m pip install --quiet -c constraints.txt -e '.[$(@F)]'
	@touch .venv/book $@
